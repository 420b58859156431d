// One function's buffers as bars over its lines, under the bytes that they add up to.

const MAX_NAMED_BUFFERS = 24;
const MAX_PACKED_HEIGHT = 260;
const ORIGINS = { heap: "heap", stack: "stack", call: "result of a call" };
const ENDINGS = {
  freed: "the last op that may free it",
  returned: "it may be returned here",
  scope: "its scope ends here",
  open: "nothing in this function frees or returns it",
};

/** The live bytes from each line on at which they change, and the first of the highest. */
function sumLiveBytes(buffers) {
  const changes = new Map();
  const add = (line, bytes) => changes.set(line, (changes.get(line) ?? 0) + bytes);
  for (const buffer of buffers.filter(buffer => buffer.bytes)) {
    add(buffer.first, buffer.bytes);
    add(buffer.last + 1, -buffer.bytes);
  }
  let bytes = 0;
  const steps = [...changes].sort(([a], [b]) => a - b)
    .map(([line, change]) => ({ line, bytes: bytes += change }));
  return { steps, peak: steps.reduce((best, step) => step.bytes > best.bytes ? step : best, steps[0]) };
}

/** Gives each buffer the first row that is free. They come in order of their first lines. */
function packRows(buffers) {
  const ends = [];
  return buffers.map(buffer => {
    const free = ends.findIndex(end => end < buffer.first);
    const row = free < 0 ? ends.length : free;
    ends[row] = buffer.last;
    return row;
  });
}

function renderArea(timeline, { steps, peak }) {
  const create = tag => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const path = create("path");
  const outline = steps.map(step => `H${step.line}V${(100 - 100 * step.bytes / peak.bytes).toFixed(2)}`);
  path.setAttribute("d", `M${timeline.first} 100${outline.join("")}`);
  const svg = create("svg");
  svg.setAttribute("viewBox", `${timeline.first} 0 ${timeline.last + 1 - timeline.first} 100`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.append(path);
  return svg;
}

function describeBuffer(buffer) {
  const size = buffer.bytes === null ? "size unknown" : formatBytes(buffer.bytes);
  return `${buffer.name} : ${buffer.type}, ${size}, ${ORIGINS[buffer.origin]}`;
}

function renderBuffer(text, buffer) {
  const marks = [
    { line: buffer.first, message: describeBuffer(buffer) },
    buffer.lastUse && { line: buffer.lastUse, message: "the last op that may use it" },
    { line: buffer.last, message: ENDINGS[buffer.ending] },
  ].filter(Boolean).map((mark, index) => ({ ...mark, kind: "step", badge: `${index + 1}` }));
  return renderCode(text, marks, { folds: true });
}

/** `marks` are the selected finding's: its line is drawn, and its buffers stand out. */
function renderChart(text, timeline, usage, marks) {
  const { buffers } = timeline;
  const span = timeline.last + 1 - timeline.first;
  const percent = lines => `${(100 * lines / span).toFixed(3)}%`;
  const placeAt = (line, element) => {
    element.style.left = percent(line - timeline.first);
    return element;
  };
  const isNamed = buffers.length <= MAX_NAMED_BUFFERS;
  const rows = isNamed ? buffers.map((_, index) => index) : packRows(buffers);
  const numRows = rows.reduce((a, b) => Math.max(a, b)) + 1;

  const selection = h("div.selection");
  const markedLines = new Set(marks.map(mark => mark.line));
  const bars = h("div.bars", buffers.map((buffer, index) => {
    const bar = button(`bar.${buffer.origin}.${buffer.ending}`, () => {
      bars.querySelector(".selected")?.classList.remove("selected");
      bar.classList.add("selected");
      selection.replaceChildren(renderBuffer(text, buffer));
    }, isNamed && `${buffer.name}${buffer.bytes === null ? "" : ` · ${formatBytes(buffer.bytes)}`}`);
    bar.title = `${describeBuffer(buffer)}, lines ${buffer.first} to ${buffer.last}`;
    bar.classList.toggle("involved", markedLines.has(buffer.first));
    if (!isNamed) bar.tabIndex = -1;
    const length = buffer.last + 1 - buffer.first;
    const used = Math.max(buffer.lastUse, buffer.first) + 1 - buffer.first;
    bar.style.cssText = `top: ${100 * rows[index] / numRows}%; width: ${percent(length)};`
      + `--used: ${buffer.ending === "returned" ? 100 : 100 * used / length}%`;
    return placeAt(buffer.first, bar);
  }));
  bars.style.setProperty("--rows", numRows);

  const axis = h("div.axis");
  const scale = zoom => {
    const rowHeight = isNamed ? 22 : Math.min(10, zoom * MAX_PACKED_HEIGHT / numRows);
    bars.style.height = `${numRows * rowHeight}px`;
    const least = Math.max(1, span / zoom / 10);
    const unit = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].find(factor => factor * unit >= least) * unit;
    axis.replaceChildren();
    for (let line = Math.ceil(timeline.first / step) * step; line <= timeline.last; line += step)
      axis.append(placeAt(line + 0.5, h("span", `${line}`)));
  };
  scale(1);

  const { peak } = usage;
  const peakLabel = peak && placeAt(peak.line, h("span.peak", `${formatBytes(peak.bytes)} live`));
  peakLabel?.classList.toggle("late", peak.line - timeline.first > 0.8 * span);
  const plot = h("div.plot", peak && h("div.area.heap", renderArea(timeline, usage), peakLabel), bars, axis,
    marks.filter(mark => mark.kind !== "step" && mark.line >= timeline.first && mark.line <= timeline.last)
      .map(mark => placeAt(mark.line + 0.5, h(`div.cursor.${mark.kind}`))));
  const viewport = h("div.viewport", plot);

  const zoom = Object.assign(h("input"), { type: "range", min: 0, max: 6, step: 0.25, value: 0 });
  zoom.oninput = () => {
    const x = (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth;
    const y = (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight;
    plot.style.width = `${100 * 2 ** zoom.value}%`;
    scale(2 ** zoom.value);
    viewport.scrollTo(x * viewport.scrollWidth - viewport.clientWidth / 2,
      y * viewport.scrollHeight - viewport.clientHeight / 2);
  };
  const legend = h("div.legend",
    Object.keys(ORIGINS).filter(origin => buffers.some(buffer => buffer.origin === origin))
      .map(origin => h("span", h(`i.${origin}`), ORIGINS[origin])),
    h("span", h("i.heap.idle"), "after its last use"),
    buffers.some(buffer => buffer.ending === "open") && h("span", h("i.heap.open"), "not freed here"),
    h("span", "Left to right by line. Select a bar for its code."),
    (span > 100 || !isNamed) && h("label", "Zoom", zoom));
  return h("div.chart", viewport, legend, selection);
}

function renderTimeline(text, timeline, marks, isOpen) {
  const usage = sumLiveBytes(timeline.buffers);
  const numUnknown = timeline.buffers.filter(buffer => buffer.bytes === null).length;
  const facts = [
    count(timeline.buffers.length, "buffer"),
    usage.peak && `${timeline.isExact ? "peak" : "estimated peak"} ${formatBytes(usage.peak.bytes)}`
      + ` at line ${usage.peak.line}`,
    numUnknown && `${formatNumber(numUnknown)} of unknown size not counted`,
  ];
  return disclosure("card.timeline",
    [h("code", `@${timeline.function}`), h("span.facts", facts.filter(Boolean).join(" · "))],
    isOpen, () => renderChart(text, timeline, usage, marks));
}

