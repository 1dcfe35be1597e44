
const data = JSON.parse(document.getElementById("data").textContent);

// A string of the report, which may be an index into the shared texts.
function text(value) {
  return typeof value === "object" ? data.texts[value.$] : value ?? "";
}

// Strings become text nodes, so nothing in a report is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function mark(verdict) {
  return element("i", { className: "mark", role: "img", ariaLabel: verdict });
}

function spelled(verdict) {
  return verdict.replace("-", " ");
}

function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

// The text is selected as well, so that Ctrl+C works where a page may not use the clipboard.
function copyButton(title, source) {
  const button = element("button", { className: "copy", ariaLabel: `Copy: ${title}` }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(source);
    const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
    button.textContent = copied ? "Copied" : "Selected";
  };
  return button;
}

function listing(title, className, ...content) {
  const body = element("pre", { className, tabIndex: 0 }, ...content);
  const heading = element("h4", {}, title, copyButton(title, body));
  return content.some(Boolean) && element("div", {}, heading, body);
}

// Two listings side by side, each [title, class, text], with their differences marked if asked.
function pair(left, right, markDifference) {
  const runs = markDifference && left[2] && right[2] && alignIfRelated(left[2], right[2]);
  const marked = (side) => runs.map((run) =>
    run[0] === run[1] ? run[0] : element("mark", { className: run[side] ? "" : "gap" }, run[side]));
  const listings = [left, right].map(([title, className, content], side) =>
    listing(title, className, ...(runs ? marked(side) : [content])));
  return element("div", { className: "pair" }, ...listings);
}
