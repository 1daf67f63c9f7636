// Runs inside the report, and tells the frame around it which checks fail.
const all = (selector) => [...document.querySelectorAll(selector)];
const verdicts = () => all("#results td:nth-child(2)").map((cell) => cell.textContent).join();
const sortedByVerdict = () => (all("#results th button")[1].click(), verdicts());

function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
const paper = luminance(getComputedStyle(document.body).backgroundColor);
function contrast(element) {
  const ink = luminance(getComputedStyle(element).color);
  return (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05);
}

all(".copy")[0].click();
const checks = {
  inert: !window.injected && all("img").length === 0,
  selfContained: all("[src], link, [href]:not([href^='#'])").length === 0,
  fits: document.documentElement.scrollWidth <= innerWidth,
  legible: all("p, a, dt, .good").every((element) => contrast(element) >= 4.5),
  copies: /^2 2 3\n[^]*0 0 0\n?$/.test(getSelection().toString()),
  sortsUp: sortedByVerdict() === "AC,CE,WA,WA,WA",
  sortsDown: sortedByVerdict() === "WA,WA,WA,CE,AC",
  grouped: all("#causes h3")[0].textContent === "shortest-path-only 2 programs",
  drawn: all("svg polyline").length === 3,
};
const failed = Object.keys(checks).filter((name) => !checks[name]).join() || "none";
parent.postMessage(`${paper < 0.1 ? "dark" : "light"} page, failed checks: ${failed}`, "*");
