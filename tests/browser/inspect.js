// Examines the report in the frame, and writes a verdict on each point for run.sh to read.
window.onload = () => {
  const frame = document.querySelector("iframe");
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const say = (line) => document.querySelector("pre").append(`\n${line}\n`);
  const check = (point, holds) => say(`${holds ? "PASS" : "FAIL"}: ${point}`);
  const shows = (selector, text) => all(selector).some((node) => node.textContent.includes(text));

  check("names add no markup", all("script, img, marquee, [onclick]").length === 0);
  check("an enemy's name reads as typed", shows(".heat th", '<img src=x onclick="y">'));
  check("a kit's name reads as typed", shows(".heat th", "</table><marquee>&amp;"));
  check("a skill's name reads as typed", shows(".lanes th", "<script>z</script>"));
  check("the heat map has 3 kits by 5 enemies", all(".heat tbody td").length === 15);
  check("the bad row is listed", shows(".problems td", "Typo"));
  check("nothing is loaded", all("[src], link, [href]:not([href^='#'])").length === 0);

  const links = all(".heat a");
  const leadsToItsAnswer = (link) => {
    const outcome = page.querySelector(`${link.getAttribute("href")} .outcome`);
    const shown = link.text.replace("≤", "");
    // The heat map rounds to three places.
    const distance = Math.abs(parseFloat(outcome.textContent) - parseFloat(shown));
    return distance <= 0.0005 || outcome.textContent.includes(shown);
  };
  check("each answer links to its timeline", links.length === 12 && links.every(leadsToItsAnswer));

  for (const width of [320, 768, 1400]) {
    frame.width = width;
    const root = page.documentElement;
    const fits = (node) => node.scrollWidth <= node.clientWidth;
    const drawn = (selector) =>
      all(selector).length > 0 &&
      all(selector).every((path) => path.getBoundingClientRect().width > 0);
    check(`no sideways overflow at ${width}px`, root.clientWidth <= width && fits(root));
    check(`cards hold their contents at ${width}px`, all("article").every(fits));
    check(`casts are drawn at ${width}px`, drawn(".lanes .cast"));
    check(`steps are drawn at ${width}px`, drawn(".plot .optimal"));
  }
  say("DONE");
};
