// Building elements. Strings always become text nodes, never markup.

/** `spec` is a tag with classes, as in "div.card.wide". Falsy children are left out. */
function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function button(spec, onclick, ...children) {
  return Object.assign(h(`button.${spec}`, children), { type: "button", onclick });
}

/** A section that is built when it is first opened. */
function disclosure(spec, summary, isOpen, build) {
  const details = h(`details.${spec}`, h("summary", summary));
  const fill = () => {
    if (details.open && details.childElementCount === 1) details.append(build());
  };
  details.open = isOpen;
  details.ontoggle = fill;
  fill();
  return details;
}

function formatNumber(number) {
  return number.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

function count(number, noun, plural = `${noun}s`) {
  return `${formatNumber(number)} ${number === 1 ? noun : plural}`;
}

function formatBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = units.findLastIndex((_, index) => index === 0 || bytes >= 1024 ** index);
  return `${formatNumber(bytes / 1024 ** power)} ${units[power]}`;
}

