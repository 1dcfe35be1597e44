
const data = JSON.parse(document.getElementById("data").textContent);

const LOWERING_LISTS = {
  chips: "chips",
  expected: "expected",
  intrinsics: "intrinsics",
  inline_assembly: "inline assembly",
  llvm_instructions: "LLVM instructions",
  machine_instructions: "machine instructions",
};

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

function listing(title, className, ...content) {
  const body = element("pre", { className }, ...content);
  return content.some(Boolean) && element("div", {}, element("h4", {}, title), body);
}

function marked(runs, side) {
  return runs.map((run) =>
    run[0] === run[1] ? run[0] : element("mark", { className: run[side] ? "" : "gap" }, run[side]));
}

function exampleView(example, markDifference) {
  const [input, ours, upstream] = [example.input, example.ours, example.upstream].map(text);
  const runs = markDifference && ours && upstream && alignIfRelated(ours, upstream);
  const outputs = ours === upstream
    ? [listing("tdconv and upstream, identical", "ours upstream", ours)]
    : [
      listing("tdconv", "ours", ...(runs ? marked(runs, 0) : [ours])),
      listing("upstream", "upstream", ...(runs ? marked(runs, 1) : [upstream])),
    ];
  return [listing("input", "input", input), element("div", { className: "pair" }, ...outputs)];
}

function findingView({ verdict, reason, example, reproducer }) {
  const file = text(reproducer.file);
  const href = `${data.reproducers}/${encodeURIComponent(file)}`;
  return element(
    "div", { className: `finding ${verdict}` },
    element("p", {}, element("b", {}, `${spelled(verdict)}: `), text(reason)),
    ...exampleView(example, true),
    element("h4", {}, "to see it, run this beside ", element("a", { href }, file)),
    element("pre", { className: "command" }, text(reproducer.command)),
  );
}

function checkView(op, check) {
  const detail = op.details[check], findings = detail.findings ?? [];
  const counts = [
    detail.cases && `${detail.passed ?? 0} of ${detail.cases} cases pass`,
    detail.passed_unverified && `${detail.passed_unverified} pass only with the verifier off`,
    detail.cpp_only && `${detail.cpp_only} are rejected only by a C++ verifier`,
  ].filter(Boolean);
  const reason = text(detail.reason);
  const isRepeated = findings.some((finding) => text(finding.reason) === reason);
  const sample = !findings.length && detail.sample;
  return [
    element(
      "p", {},
      element("b", {}, `${check}: ${spelled(op.checks[check])}`),
      reason && !isRepeated && `  ${reason}`,
      element("span", { className: "faint" }, `  ${counts.join("; ")}`),
    ),
    ...findings.map(findingView),
    // Two error messages that both reject an input differ without being at fault.
    ...(sample ? exampleView(sample, op.checks[check] !== "pass") : []),
  ].filter(Boolean);
}

function loweringView(lowering) {
  const lists = Object.entries(LOWERING_LISTS).filter(([key]) => lowering[key]);
  const rows = lists.flatMap(([key, title]) => [
    element("dt", {}, title),
    element("dd", {}, ...lowering[key].map((item) => element("code", {}, text(item)))),
  ]);
  return [
    element("h3", {}, "Lowers to"),
    element("dl", {}, ...rows),
    element(
      "div", { className: "pair" },
      listing("LLVM IR", "llvm", text(lowering.llvm_ir)),
      listing("assembly", "assembly", text(lowering.assembly)),
    ),
  ];
}

// The row under an op: the evidence of one check at a time, and the lowering.
function evidenceRow(op, firstCheck) {
  const panel = element("div", { className: "panel" });
  const tabs = data.checks.map((check) => element(
    "button", { className: op.checks[check], value: check, onclick: () => select(check) },
    mark(op.checks[check]), check,
  ));
  function select(check) {
    for (const tab of tabs) tab.ariaPressed = tab.value === check;
    panel.replaceChildren(...checkView(op, check));
  }
  select(firstCheck);
  const attempt = op.no_valid_case
    ? [element("h3", {}, "No valid case: the nearest attempt"), ...exampleView(op.no_valid_case)]
    : [];
  const cell = element(
    "td", { colSpan: data.checks.length + 2 },
    op.summary && element("p", { className: "faint" }, text(op.summary)),
    element("div", { className: "tabs" }, ...tabs),
    panel,
    ...attempt,
    ...(op.lowering ? loweringView(op.lowering) : []),
  );
  return element("tr", { className: "evidence" }, cell);
}
