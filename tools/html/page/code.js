// IR with messages under its lines. A long text is folded around them, so that
// the page stays small whatever the size of the program.

const MAX_UNFOLDED = 80;
const CONTEXT = 4;
const UNFOLD_STEP = 200;
const MAX_COMPARISONS = 4e6;

const TOKEN = new RegExp([
  /(?<comment>\/\/.*)/,
  /(?<string>"(?:[^"\\]|\\.)*")/,
  /(?<value>%[\w$.#-]+)/,
  /(?<symbol>[@^][\w$.]+)/,
  /(?<type>\b(?:memref|tensor|vector)<[^>]*>|\b(?:index|[if]\d+|bf16)\b(?!\.))/,
  /(?<op>\b[a-z_]\w*\.[\w.]+|\b(?:return|call|module)\b)/,
].map(part => part.source).join("|"), "g");

function highlight(line) {
  const parts = [];
  let done = 0;
  for (const match of line.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    parts.push(line.slice(done, match.index), h(`span.${kind}`, match[0]));
    done = match.index + match[0].length;
  }
  return [parts, line.slice(done)];
}

/**
 * For each of two texts, the numbers of its lines outside their longest common subsequence, SSA
 * names aside. Texts that differ over too long a stretch get none.
 */
function findChangedLines(texts) {
  const [a, b] = texts.map(text => text.lines.map(line => line.replace(/%[\w$.-]+/g, "%")));
  let start = 0;
  while (start < a.length && a[start] === b[start]) ++start;
  while (Math.min(a.length, b.length) > start && a.at(-1) === b.at(-1)) a.pop(), b.pop();
  const changed = [new Set(), new Set()];
  const [height, width] = [a.length - start, b.length - start];
  if (height * width > MAX_COMPARISONS) return changed;

  const common = Array.from({ length: height + 1 }, () => new Uint16Array(width + 1));
  const isSame = (i, j) => a[start + i] === b[start + j];
  for (let i = height - 1; i >= 0; --i) {
    for (let j = width - 1; j >= 0; --j)
      common[i][j] = isSame(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  for (let i = 0, j = 0; i < height || j < width;) {
    if (isSame(i, j)) ++i, ++j;
    else if (j === width || (i < height && common[i][j] === common[i + 1][j]))
      changed[0].add(texts[0].first + start + i++);
    else changed[1].add(texts[1].first + start + j++);
  }
  return changed;
}

/**
 * Each mark has a `line`, a `message`, a `kind` and a `badge`, and gets the `element`
 * that shows it.
 */
function renderCode(text, marks, { label, changed = new Set(), folds = false } = {}) {
  const last = text.first + text.lines.length - 1;
  const marksByLine = new Map();
  for (const mark of marks) {
    if (mark.line >= text.first && mark.line <= last)
      marksByLine.set(mark.line, [...marksByLine.get(mark.line) ?? [], mark]);
  }

  function renderLine(number) {
    const own = marksByLine.get(number) ?? [];
    const source = text.lines[number - text.first];
    const row = h("div.line", h("span.number", `${number}`), h("code", highlight(source)));
    const indent = `--indent: ${Math.min(source.search(/\S|$/), 24)}ch`;
    row.style.cssText = indent;
    row.classList.toggle("changed", changed.has(number));
    if (own.length) row.classList.add("marked", own.at(-1).kind);
    return [row, own.map(mark => {
      mark.element = h(`div.mark.${mark.kind}`, h("span.badge", mark.badge), h("span", mark.message));
      mark.element.style.cssText = indent;
      return mark.element;
    })];
  }

  function renderLines(from, to) {
    return Array.from({ length: to - from + 1 }, (_, index) => renderLine(from + index)).flat(2);
  }

  function renderFold(from, to) {
    if (to - from < 2) return renderLines(from, to);
    const fold = h("div.fold");
    const offer = (name, build) => button("link", () => fold.replaceWith(...build().flat()), name);
    if (to - from < 2 * UNFOLD_STEP) {
      fold.append(offer(`Show ${count(to - from + 1, "line")}`, () => renderLines(from, to)));
    } else {
      fold.append(
        `${count(to - from + 1, "line")}: show the`,
        offer(`first ${UNFOLD_STEP}`,
          () => [renderLines(from, from + UNFOLD_STEP - 1), renderFold(from + UNFOLD_STEP, to)]),
        offer(`last ${UNFOLD_STEP}`,
          () => [renderFold(from, to - UNFOLD_STEP), renderLines(to - UNFOLD_STEP + 1, to)]));
    }
    return [fold];
  }

  const centres = marksByLine.size ? [...marksByLine.keys()] : [[...changed][0] ?? text.first];
  const reach = folds ? 1
    : text.lines.length <= MAX_UNFOLDED ? MAX_UNFOLDED : marksByLine.size ? CONTEXT : 4 * CONTEXT;
  const rows = [];
  let next = text.first;
  for (const centre of centres.sort((a, b) => a - b)) {
    const from = Math.max(next, centre - reach);
    const to = Math.min(last, centre + reach);
    rows.push(renderFold(next, from - 1), renderLines(from, to));
    next = to + 1;
  }
  rows.push(renderFold(next, last));
  return h(`figure.code.${label ?? "single"}`,
    h("figcaption", label && h("span.side", label.toUpperCase()), text.path), h("div.lines", rows));
}

