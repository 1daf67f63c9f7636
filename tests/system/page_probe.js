// Runs inside a page, and tells the frame around it which checks fail. The page's address ends in
// #class, #feedback or #print.
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
const column = (number) => all(`#results td:nth-child(${number})`).map((cell) => cell.textContent);
const sortedBy = (number) => (all("#results th button")[number - 1].click(), column(number));
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
const paper = () => luminance(getComputedStyle(document.body).backgroundColor);
function contrast(element) {
  const ink = luminance(getComputedStyle(element).color);
  return (Math.max(ink, paper()) + 0.05) / (Math.min(ink, paper()) + 0.05);
}

// On paper nothing scrolls, so whatever lies outside its box or the sheet is lost.
const clipped = () => shown("body *:not(svg *)").filter((element) =>
  element.getBoundingClientRect().right > innerWidth + 1 || (element.clientWidth > 0 &&
    (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 2)));

// Whether each run of letters in a link stands on one line.
function keepsWordsWhole(link) {
  return [...link.childNodes].every((text) => [...text.textContent.matchAll(/[a-z]+/g)].every((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length === 1;
  }));
}

const anyPage = () => ({
  inert: !window.injected && all("img").length === 0,
  selfContained: all("[src], link, [href]:not([href^='#'])").length === 0,
  linksLead: all("a").every((link) => document.getElementById(link.hash.slice(1))),
  fits: document.documentElement.scrollWidth <= innerWidth,
  legible: all("p, a, dt, .good").every((element) => contrast(element) >= 4.5),
});

const pages = {
  async class() {
    const button = all(".copy")[0];
    const labels = [];
    new MutationObserver(() => labels.push(button.textContent)).observe(button, { childList: true });
    navigator.clipboard.writeText = async () => {};
    button.click();
    await pause(2500);
    const blanksComeLast = (cells) => cells[0] !== "" && cells.at(-1) === "";
    return {
      copies: /^\d \d \d+\n[^]*0 0 0\n?$/.test(getSelection().toString()),
      copiedResets: labels.join() === "Copied,Copy input",
      sortsUp: sortedBy(2).join() === "AC,CE,PE,skipped,TLE,WA,WA,WA",
      sortsDown: sortedBy(2).join() === "WA,WA,WA,TLE,skipped,PE,CE,AC",
      sortsTimes: blanksComeLast(sortedBy(3)) && blanksComeLast(sortedBy(3)),
      teachesFirst: all("h2")[0].textContent === "What to teach",
      grouped: /^Shortest path.* 2 programs$/.test(all("#causes h3")[0].textContent),
      folded: shown("#causes a").length === 0,
      namesAreShort: !column(1).join().includes("class/"),
      namesAreWhole: all("#results a").every(keepsWordsWhole),
      spelledOut: all("#legend")[0].textContent.includes("WA wrong answer"),
      linksBack: all("article").every((article) => article.querySelector("a[href^='#row-']")),
      showsBlanks: all(".blank").some((blank) => blank.offsetWidth > 0),
      keepsBlanks: all("p").some((text) => text.innerText.includes('"  YES')),
      drawn: all("svg polyline").length >= 3,
    };
  },
  feedback: () => ({
    marked: all("mark")[0].textContent.startsWith("31"),
    repaired: all("ins").length === 1,
  }),
  print() {
    const clippedOnScreen = clipped().length;
    // A script cannot lay a page out for paper, so the rules for print are applied to the screen.
    for (const { media } of document.styleSheets[0].cssRules) {
      if (media) media.mediaText = media.mediaText === "print" ? "all" : "not all";
    }
    dispatchEvent(new Event("beforeprint"));
    return {
      seesClipping: clippedOnScreen > 0,
      nothingClipped: clipped().length === 0,
      unfolded: all("details:not([open])").length === 0,
      saysWhatIsLeftOut: all(".rest").length > 0 && shown(".left-out").length === all(".rest").length,
    };
  },
};

(async () => {
  const checks = { ...await pages[location.hash.slice(1)](), ...anyPage() };
  const failed = Object.keys(checks).filter((name) => !checks[name]).join() || "none";
  parent.postMessage(`${paper() < 0.1 ? "dark" : "light"} page, failed checks: ${failed}`, "*");
})();
