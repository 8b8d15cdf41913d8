"use strict";
// A lab as a drawing: masters above those that connect to them, and a dashed line for ssh.

const BOX = { width: 168, height: 44, across: 184, down: 84 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// More than three nodes that differ only by name become one box.
function boxesOf(nodes) {
  const isMaster = (node) => node.runs.includes("master");
  const kinds = Map.groupBy(nodes, (node) => isMaster(node) ? node : JSON.stringify([node.runs, node.masters, node.release]));
  const boxes = [...kinds.values()].flatMap((kind) => kind.length > 3 ? [{ ...kind[0], name: `${kind.length} × ${kind[0].name}…` }] : kind);
  return boxes.map((box) => ({ masters: [], ...box }));
}

function drawing(nodes) {
  const boxes = boxesOf(nodes);
  const links = boxes.flatMap((box) => boxes.flatMap((upper) => {
    if (box.masters.includes(upper.name)) return [{ box, upper, kind: "salt" }];
    const bySsh = box !== upper && box.runs.includes("sshd") && upper.runs.includes("salt-ssh");
    return bySsh ? [{ box, upper, kind: "ssh" }] : [];
  }));
  for (const box of boxes) box.level = 0;
  // A pass per box is enough for any chain, and ends even if masters form a ring.
  for (const _ of boxes) {
    for (const { box, upper } of links) box.level = Math.min(Math.max(box.level, upper.level + 1), boxes.length - 1);
  }
  const levels = [...Map.groupBy(boxes, (box) => box.level)].sort(([a], [b]) => a - b).map(([, level]) => level);
  const width = Math.max(...levels.map((level) => level.length)) * BOX.across;
  levels.forEach((level, row) => level.forEach((box, column) => {
    box.x = width / 2 + (column - (level.length - 1) / 2) * BOX.across;
    box.y = 1 + row * BOX.down;
  }));

  const height = (levels.length - 1) * BOX.down + BOX.height + 2;
  const role = (box) => [box.runs.join(", ") || "no daemon", box.release].filter(Boolean).join(" · ");
  const described = boxes.map((box) => `${box.name} (${role(box)})${box.masters.length ? ` below ${box.masters.join(" and ")}` : ""}`);
  const short = (text, room) => text.length > room ? `${text.slice(0, room - 1)}…` : text;
  return shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": described.join("; ") },
    ...links.map(({ box, upper, kind }) => shape("line", { class: kind, x1: upper.x, y1: upper.y + BOX.height, x2: box.x, y2: box.y })),
    ...boxes.map((box, index) => shape("g", {},
      shape("title", {}, described[index]),
      shape("rect", { x: box.x - BOX.width / 2, y: box.y, width: BOX.width, height: BOX.height, rx: 6 }),
      shape("text", { class: "name", x: box.x, y: box.y + 18 }, short(box.name, 19)),
      shape("text", { x: box.x, y: box.y + 34 }, short(role(box), 28)))));
}
