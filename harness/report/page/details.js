// What a cell opens. Text only ever enters the page as text nodes.

const dialog = document.getElementById("details");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function resultsOf(number) {
  const packed = Uint8Array.from(atob(document.getElementById(`details-${number}`).textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function upstreamLinks(results) {
  const texts = results.flatMap((result) => [result.bug ?? "", result.rule]);
  const numbers = new Set(texts.flatMap((text) => text.match(/\(Salt #(\d+)\)$/)?.[1] ?? []));
  return [...numbers].map((number) => element("p", {}, "Upstream: ",
    element("a", { href: `https://github.com/saltstack/salt/issues/${number}`, rel: "noreferrer" }, `Salt #${number}`)));
}

function manualLink(result) {
  if (!result?.manual) return [];
  return [element("p", {}, "Manual: ", element("a", { href: result.manual, rel: "noreferrer" }, result.doc))];
}

function difference(result) {
  const tags = result.detail.includes("- right, + seen") ? { "- ": "del", "+ ": "ins" } : {};
  return element("pre", {}, ...result.detail.split("\n").map((line) => element(tags[line.slice(0, 2)] ?? "span", {}, `${line}\n`)));
}

function command(result) {
  const text = element("pre", {}, result.rerun);
  const copy = async ({ target }) => {
    getSelection().selectAllChildren(text);
    // Where a page may not use the clipboard, the command is at least selected.
    await navigator.clipboard?.writeText(result.rerun).then(() => (target.textContent = "Copied"), () => {});
  };
  return [text, element("button", { type: "button", onclick: copy }, "Copy")];
}

function ranOn(result) {
  const facts = {
    Salt: result.salt, Python: result.python ?? "not installed", "Relaxed pins": result.relaxed_pins.join(", ") || "none",
    "Base image": result.base, Seed: result.seed, Took: `${result.seconds} s`, "Whole logs": result.evidence && `${result.evidence}/, beside results.json`,
  };
  const given = Object.entries(facts).filter(([, value]) => value !== undefined);
  return element("dl", {}, ...given.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function files(result) {
  if (!result.files.length) return [element("p", {}, result.evidence ? "They were not beside the results when this page was made." : "None were kept.")];
  return result.files.map((file) => element("details", {}, element("summary", {}, file.name), element("pre", {}, file.text)));
}

function account(result, all) {
  const topology = (result?.topology ?? all.find((other) => other.topology)?.topology);
  const section = (title, ...parts) => [element("h3", {}, title), ...parts];
  const about = [
    element("p", {}, (result ?? all[0])?.rule ?? ""),
    ...(result?.bug ? [element("p", {}, element("b", {}, "Listed bug: "), result.bug)] : []),
    ...manualLink(result ?? all[0]),
    ...upstreamLinks(result?.bug ? [result] : all),
  ];
  const lab = topology ? section("Topology", drawing(topology)) : [];
  if (!result) return [element("p", {}, "This scenario was not run here."), ...about, ...lab];
  return [
    ...about,
    ...(result.detail ? section("What happened", difference(result)) : []),
    ...(result.series ? section("What was measured", ...plots(result.series)) : []),
    ...section("Run it again", ...command(result)),
    ...lab,
    ...section("Transcript and logs", ...files(result)),
    ...section("What it ran on", ranOn(result)),
  ];
}

async function openDetails(cell, release) {
  const { number, scenario } = cell.parentElement.dataset;
  const all = await resultsOf(number);
  const badge = element("span", {}, `${cell.textContent} ${cell.dataset.verdict}`);
  badge.dataset.verdict = cell.dataset.verdict;
  document.getElementById("details-title").replaceChildren(badge, ` ${scenario}${release && ` on ${release}`}`);
  document.getElementById("details-body").replaceChildren(...account(all.find((result) => result.salt === release), all));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

dialog.addEventListener("click", ({ clientX, clientY, target }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) dialog.close();
});
