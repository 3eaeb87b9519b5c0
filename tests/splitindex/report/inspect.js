// What each framed page is like on a screen, then in the dark, and then on paper.
function inspect(view) {
  const page = view.document, all = selector => [...page.querySelectorAll(selector)];
  const style = selector => view.getComputedStyle(page.querySelector(selector));
  const proofsShown = () => all(".proof .line").map(line => line.checkVisibility());
  const rules = [...page.styleSheets[0].cssRules].filter(rule => rule.media);
  const queries = rules.map(rule => rule.media.mediaText);
  const pretend = change => rules.forEach((rule, i) => rule.media.mediaText = change(queries[i]));
  const colours = () => ({
    ground: style("html").backgroundColor,
    inks: all("p, a, .status, .quiet").map(tag => view.getComputedStyle(tag).color),
    graph: style(".graph text").fill,
    inverted: all("img").map(picture => view.getComputedStyle(picture).filter.includes("invert")),
  });
  const found = {width: view.innerWidth, proofsOnScreen: proofsShown()};

  const DARK = "(prefers-color-scheme: dark)";
  pretend(query => query.includes(DARK) ? "not all" : query);
  found.light = colours();
  pretend(query => query.replace(DARK, "(min-width: 0px)"));
  found.dark = colours();
  pretend(query => query == "print" ? "all" : query.startsWith("screen") ? "not all" : query);
  found.proofsOnPaper = proofsShown();
  found.figuresOnPaper = all("figure").map(figure => ({
    breaks: view.getComputedStyle(figure).breakInside,
    hasCaption: figure.querySelector("figcaption") !== null,
  }));
  pretend(query => query);

  all("details").forEach(part => part.open = true);
  const target = page.querySelector("#trust h2");
  target.scrollIntoView();
  const isOnTop = tag => {
    const box = tag.getBoundingClientRect();
    return tag.contains(page.elementFromPoint(box.left + 2, box.top + 4));
  };
  const addresses = all("[src], link[href]").map(tag => tag.src || tag.href);
  return {
    ...found,
    scrolled: view.scrollY,
    inReach: [target, ...all("nav > a")].map(isOnTop),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    widestFormula: Math.max(...all(".formula").map(box => box.scrollWidth / box.clientWidth)),
    fetched: [
      ...addresses.filter(address => !address.startsWith("data:")),
      ...all("style").map(tag => tag.textContent).join("").match(/url\(|@import/g) ?? [],
    ],
    pictures: all("img").map(picture => picture.naturalWidth > 0),
    isTypeset: page.querySelector("math") instanceof view.MathMLElement,
    intruders: all("script, .intruder, math [href]").length + ("ran" in view ? 1 : 0),
    failures: all(".failure").map(box => box.textContent).join(""),
  };
}

onload = () => report(Object.fromEntries(
  [...document.querySelectorAll("iframe")].map(frame => [frame.name, inspect(frame.contentWindow)])
));
