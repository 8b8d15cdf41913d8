// What a `steady` step measured, as a line for each series. The warm-up is shaded.

const PLOT = { width: 290, height: 120, left: 58, right: 8, top: 24, bottom: 20 };

function plot({ daemon, measure, values, warm_up: warmUp, keeps_growing: grows }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (place) => left + place * (width - left - right) / (values.length - 1);
  const y = (value) => height - bottom - (high === low ? 0.5 : (value - low) / (high - low)) * (height - top - bottom);
  const verdict = grows ? "keeps growing" : "steady";
  const label = (text, x, y, anchor) => shape("text", { x, y, class: anchor }, String(text));
  const described = `${daemon}, ${measure}: ${verdict}, from ${values[warmUp]} to ${values.at(-1)}`;
  return shape("svg", { class: grows ? "plot grows" : "plot", width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": described },
    shape("title", {}, described),
    shape("rect", { x: left, y: top, width: x(warmUp) - left, height: height - top - bottom }),
    shape("polyline", { points: values.map((value, place) => `${x(place)},${y(value)}`).join(" ") }),
    label(`${measure}: ${verdict}`, left, 14, "name start"),
    ...[...new Set([low, high])].map((value) => label(value, left - 6, y(value) + 4, "end")),
    label("warm-up", left, height - 5, "start"),
    label(`repeat ${values.length}`, width - right, height - 5, "end"));
}

function plots(series) {
  const byDaemon = Map.groupBy(series, (one) => one.daemon);
  return [...byDaemon].flatMap(([daemon, own]) => [element("p", {}, daemon), element("div", { className: "plots" }, ...own.map(plot))]);
}
