"""Reading and steering the live page."""

from playwright.sync_api import expect

GO_TO = """async (index) => {
  const scrub = Object.assign(document.getElementById("scrub"), { value: index });
  for (const name of ["input", "change"]) scrub.dispatchEvent(new Event(name));
  do await new Promise(requestAnimationFrame);
  while (document.getElementById("field").dataset.frame != index);
}"""


def shows(page, index):
    expect(page.locator("#field")).to_have_attribute("data-frame", str(index))


def go_to(page, index):
    page.evaluate(GO_TO, index)


def tally(page):
    return [page.inner_text(f"#tally-{name}") for name in ("true", "missed", "rate", "expected")]
