
function exampleView(example, markDifference) {
  const [input, ours, upstream, meant, readBack] =
    ["input", "ours", "upstream", "meant", "read_back"].map((key) => text(example[key]));
  return [
    listing("input", "input", input),
    ours === upstream
      ? listing("tdconv and upstream, identical", "ours upstream", ours)
      : pair(["tdconv", "ours", ours], ["upstream", "upstream", upstream], markDifference),
    readBack && pair(
      ["the op that mlir-opt printed", "meant", meant],
      ["what mlir-opt reads back from that print", "read-back", readBack],
      true,
    ),
  ].filter(Boolean);
}

function findingView({ verdict, reason, example, reproducer }) {
  // The link holds the file itself, so that it works in a page that was sent alone.
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text(reproducer.text))}`;
  const download = text(reproducer.file);
  return element(
    "div", { className: `finding ${verdict}` },
    element("p", {}, element("b", {}, `${spelled(verdict)}: `), text(reason)),
    ...exampleView(example, true),
    element("p", {}, "To see it, save ", element("a", { href, download }, download), " and run this beside it."),
    listing("command", "command", text(reproducer.command)),
  );
}

function missView({ verdict, reason, cases, example }) {
  const line = [element("b", {}, `${counted(cases, "case")} ${spelled(verdict)}: `), text(reason)];
  const className = `miss ${verdict}`;
  return example
    ? element("details", { className }, element("summary", {}, ...line), ...exampleView(example, true))
    : element("p", { className }, ...line);
}

function countsOf(op, check) {
  const detail = op.details[check];
  return [
    detail.cases && `${detail.passed ?? 0} of ${counted(detail.cases, "case")} passed.`,
    detail.passed_unverified && `${detail.passed_unverified} more agree only with the verifier off.`,
    detail.cpp_only && `Apart from these, mlir-opt alone rejects ${counted(detail.cpp_only, "input")}.`,
  ].filter(Boolean).join(" ");
}

function checkView(op, check) {
  const { findings = [], misses = [], waived = [], sample, reason } = op.details[check];
  const isRepeated = [...findings, ...misses].some((each) => text(each.reason) === text(reason));
  const level = check === "verify" && op.verification;
  const showsLowering = ["lower", "codegen"].includes(check) && op.lowering;
  const showsSample = sample && !findings.length && !showsLowering && !isRepeated;
  return [
    element("p", { className: "faint" }, `This check: ${data.meanings[check]}.`),
    element(
      "p", {},
      element("b", {}, `${check}: ${spelled(op.checks[check])}`),
      reason && !isRepeated && `  ${text(reason)}`,
      element("span", { className: "faint" }, `  ${countsOf(op, check)}`),
    ),
    level && element(
      "p", { className: "level" }, element("b", {}, `Verification: ${level}. `), `${data.verifications[level]}.`),
    ...waived.map((note) => element("p", { className: "waived" }, element("b", {}, "Waived: "), text(note))),
    ...misses.map(missView),
    ...findings.map(findingView),
    // Two error messages that both reject an input differ without being at fault.
    ...(showsSample ? exampleView(sample, op.checks[check] !== "pass") : []),
    ...(showsLowering ? loweringView(op.lowering) : []),
  ].filter(Boolean);
}

// The row under an op, with the evidence of one check at a time.
function evidenceRow(op, firstCheck, onSelect) {
  const panel = element("div", { className: "panel" });
  const tabs = data.checks.map((check) => element(
    "button", { className: op.checks[check], value: check, onclick: () => (select(check), onSelect(check)) },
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
  );
  return element("tr", { className: "evidence" }, cell);
}
