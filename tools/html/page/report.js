// The page: the findings on the left, and on the right the file of the selected one.
// The address keeps the selection, as in #file=1&finding=2.

const VERDICTS = ["proved", "unproved", "faulty", "invalid"];
const SEVERITIES = { error: "error", warning: "warning", unproved: "open question" };
const SIDES = ["old", "new"];
const NUM_OPEN_TIMELINES = 3;
const SCOPES = {
  "lifetimes": {
    claim: "No lifetime error on any input.",
    omission: "subscripts against bounds",
  },
  "new-lifetimes": {
    claim: "No new lifetime error on any input.",
    omission: "what is computed, and faults that the old program has too",
  },
  "behaviour": {
    claim: "Behaves as before on every input.",
    omission: "inputs on which the old program has a fault",
  },
};

const files = [...document.querySelectorAll('script[type="application/json"]')]
  .map(script => JSON.parse(script.textContent));

/** A file whose findings are all silenced fails nothing, but is not proved either. */
function renderVerdict({ verdict, isSilenced }) {
  return isSilenced ? h("span.pill.silenced", "silenced")
    : h(`span.pill.${verdict}`, verdict.replace("-", " "));
}

function getRank(file) {
  return file.isSilenced ? 0.5 : VERDICTS.indexOf(file.verdict);
}

function findWorstFile() {
  return files.reduce((worst, file) => getRank(file) > getRank(worst) ? file : worst, files[0]);
}

function summarize(some) {
  const sum = field => some.reduce((total, file) => total + file[field], 0);
  const findings = some.flatMap(file => file.findings);
  return [
    ...Object.entries(SEVERITIES).map(([severity, noun]) => {
      const number = findings.filter(finding => finding.severity === severity).length;
      return number && count(number, noun);
    }),
    sum("numSilenced") && `${formatNumber(sum("numSilenced"))} suppressed or in the baseline`,
    some.length > 1 && count(some.length, "file"),
    count(sum("numFunctions"), "function"),
    count(sum("numBuffers"), "allocation"),
  ].filter(Boolean).join(" · ");
}

function link(spec, file, finding, ...children) {
  const href = `#file=${files.indexOf(file) + 1}${finding ? `&finding=${finding}` : ""}`;
  return Object.assign(h(`a.${spec}`, children), { href });
}

function formatPlace({ path, line, column }) {
  return line ? `${path}:${line}:${column}` : path;
}

function renderIndex() {
  // The folder that several files share is left out.
  let folder = files.length > 1 ? files[0].path.replace(/[^/]*$/, "") : "";
  while (!files.every(file => file.path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return h("nav", files.map(file => [
    file.entry = link("file", file, 0, h("span.path", file.path.slice(folder.length)), renderVerdict(file)),
    file.findings.map((finding, index) => finding.entry = link(`entry.${finding.severity}`, file, index + 1,
      h("span.heading", h("span.rule", finding.rule), finding.line && h("span.at", `line ${finding.line}`)),
      h("span.message", finding.message))),
  ]));
}

/** The notes of a finding, and the finding itself at their end or at their start. */
function getSteps(file, finding) {
  const steps = finding.notes.map(note => ({ ...note, kind: "step" }));
  // A finding that points into a pipeline's input has the pass's own op as its first note.
  const isPrinted = place => place?.text >= file.numListings && place.text !== null;
  const ends = [finding, ...isPrinted(steps[0]) && !isPrinted(finding) ? [steps.shift()] : []];
  steps.splice(finding.endsPath ? steps.length : 0, 0,
    ...ends.map(end => ({ ...end, kind: finding.severity })));
  return steps.map((step, index) => ({ ...step, badge: `${index + 1}` }));
}

function isPair(file) {
  return file.scope !== "lifetimes" && !file.passes.length && file.numListings === 2;
}

function formatStepPlace(step, file) {
  if (step.line && step.text !== null && isPair(file)) return `${SIDES[step.text]} line ${step.line}`;
  return step.line && step.path === file.path ? `line ${step.line}` : formatPlace(step);
}

function renderStep(step, file) {
  const reveal = () => {
    document.querySelector(".mark.current")?.classList.remove("current");
    step.element?.classList.add("current");
    step.element?.scrollIntoView({ block: "center" });
  };
  return h("li", button(`stop.${step.kind}`, reveal, h("span.badge", step.badge),
    h("span", step.message, !step.element && step.excerpt && h("code.excerpt", step.excerpt)),
    h("span.at", formatStepPlace(step, file))));
}

function renderFinding(file, finding, steps) {
  const facts = [
    formatPlace(finding),
    finding.function && `in @${finding.function}`,
    finding.pass && `after pass ${finding.passNumber}, ${finding.pass}`,
  ];
  return h(`section.card.finding.${finding.severity}`,
    h("p.facts", h(`span.pill.${finding.severity}`, SEVERITIES[finding.severity]),
      h("span.rule", finding.rule), h("span", facts.filter(Boolean).join(" · "))),
    h("h1", finding.message),
    finding.witness && h("p.witness", h("span", "Witness"), h("code", finding.witness)),
    h("ol.steps", steps.map(step => renderStep(step, file))));
}

function renderOutcome(file) {
  const claim = file.verdict !== "proved" ? "Every finding is suppressed or in the baseline."
    : file.scope === "lifetimes" && !file.usesBuffers ? "No buffers, so nothing to check."
      : file.scope === "behaviour" && file.numFunctions === 0 ? "No function to compare."
        : SCOPES[file.scope].claim;
  return h(`section.card.finding.${file.isSilenced ? "silenced" : file.verdict}`,
    h("p.facts", renderVerdict(file), h("span", file.path)), h("h1", claim));
}

function renderPasses(file, finding) {
  return h("ol.card.passes", file.passes.map((pass, index) => {
    const blamed = file.findings.findIndex(other => other.passNumber === index + 1);
    const cells = [h("span.at", `${index + 1}`), h("code", pass.name), h("span.facts", pass.detail),
      renderVerdict(pass)];
    const row = blamed < 0 ? h("div.pass", cells) : link("pass", file, blamed + 1, cells);
    row.classList.toggle("selected", finding?.passNumber === index + 1);
    return h("li", row);
  }));
}

/** The texts to show, as rows of one, or of an old and a new one. */
function chooseTexts(file, steps) {
  const listed = file.texts.slice(0, file.numListings);
  if (isPair(file)) return [listed];
  const marked = [...new Set(steps.map(step => file.texts[step.text]))].filter(Boolean);
  const printed = marked.filter(text => !listed.includes(text));
  // The fault itself is in the pass's output, which goes on the right.
  const faulty = steps.filter(step => step.kind !== "step").map(step => file.texts[step.text]);
  printed.sort((a, b) => faulty.includes(a) - faulty.includes(b));
  const read = marked.length ? marked.filter(text => listed.includes(text)) : listed;
  return [...printed.length === 2 ? [printed] : printed.map(text => [text]), ...read.map(text => [text])];
}

function renderFile(file, finding) {
  const steps = finding ? getSteps(file, finding) : [];
  const getMarks = text => steps.filter(step => file.texts[step.text] === text);
  const code = chooseTexts(file, steps).map(row => {
    const changes = row.length === 2 && findChangedLines(row);
    return h("div.panes", row.map((text, side) =>
      renderCode(text, getMarks(text), changes ? { label: SIDES[side], changed: changes[side] } : {})));
  });

  const drawn = file.texts.filter(text => text.timelines.length);
  const timelines = drawn.map(text => [
    drawn.some(other => other.path !== text.path) && h("h3", text.path),
    text.timelines.map((timeline, index) => {
      const marks = getMarks(text);
      const isInvolved = marks.some(mark => mark.line >= timeline.first && mark.line <= timeline.last);
      return renderTimeline(text, timeline, marks, isInvolved || index < NUM_OPEN_TIMELINES);
    }),
  ]);

  const section = (title, items, content = items) => items.length > 0 && [h("h2", title), content];
  const list = (title, items) => section(title, items, h("ul.card.list", items.map(item => h("li", item))));
  const omissions = [SCOPES[file.scope].omission, ...file.disabledRules].join(", ");
  return h("main",
    finding ? renderFinding(file, finding, steps) : renderOutcome(file),
    list("Remarks", [...file.repairs, ...file.remarks].map(note => `${formatPlace(note)}: ${note.message}`)),
    section("Passes", file.passes, renderPasses(file, finding)),
    code,
    section("Buffer lifetimes", timelines),
    file.verdict === "proved" && list("What the proof rests on", [...file.assumptions, `Not checked: ${omissions}.`]));
}

function showSelection() {
  const selection = new URLSearchParams(location.hash.slice(1));
  const file = files[selection.get("file") - 1] ?? findWorstFile();
  const finding = file.findings[selection.get("finding") - 1]
    ?? file.findings.find(finding => finding.severity === "error") ?? file.findings[0];
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  const { entry } = finding ?? file;
  entry.setAttribute("aria-current", "true");
  entry.scrollIntoView({ block: "nearest" });
  document.querySelector("main").replaceWith(renderFile(file, finding));
  document.title = `${file.path} · bufx-lint`;
}

document.body.append(
  h("header", h("strong", "bufx-lint"), files.length && renderVerdict(findWorstFile()),
    h("span.facts", summarize(files))),
  renderIndex(), h("main"));
if (files.length) {
  addEventListener("hashchange", showSelection);
  showSelection();
}
