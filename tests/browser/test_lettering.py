"""Words on keys, in whatever font a tablet has."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import LANDSCAPE, PORTRAIT, SMALL
from tests.sampling import some

pytestmark = pytest.mark.slow

LANGUAGES = ["ar", "en", "sv", "hu"]
SANS = "font-family: 'DejaVu Sans'"
VERY_WIDE = "font-family: 'DejaVu Serif'; font-weight: 700; letter-spacing: .12em"
OTHER_FACES = {
    "fixed": "font-family: 'DejaVu Sans Mono'",
    "serif": "font-family: 'DejaVu Serif'",
    "narrow": "font-family: STIXGeneral",
    "very-narrow": "font-family: STIXGeneral; letter-spacing: -.08em",
}
DISGUISE = """
    const { language, face } = sessionStorage;
    Object.defineProperty(navigator, "languages", { value: [language] });
    const style = new CSSStyleSheet();
    style.replaceSync(`:root body, :root body * { ${face} }`);
    document.adoptedStyleSheets = [style];
"""
# Each piece of text is measured by itself, against the inside of its key's border.
UNREADABLE = """keys => keys.filter(key => key.offsetWidth).filter(key => {
    const box = key.getBoundingClientRect(), edge = key.clientLeft;
    const texts = document.createTreeWalker(key, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        if (parseFloat(getComputedStyle(texts.currentNode.parentNode).fontSize) < 12) return true;
        for (const line of range.getClientRects()) {
            if (line.left < box.left + edge || line.right > box.right - edge) return true;
            if (line.top < box.top + edge || line.bottom > box.bottom - edge) return true;
        }
    }
    return box.left < 0 || box.right > innerWidth;
}).map(key => key.textContent)"""
PLACES = "keys => keys.map(key => key.getBoundingClientRect().toJSON())"
WIDTH_OF_WORDS = """element => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect().width;
}"""


def reload_in(screen, language, face):
    screen.page.evaluate(
        "wish => { Object.assign(sessionStorage, wish) }", {"language": language, "face": face}
    )
    screen.page.reload()
    expect(screen.page.locator("html")).to_have_attribute("lang", language)
    expect(screen.page.locator(".prompt.live")).to_be_visible()


def check_at_every_size(screen):
    """Gives where the keys of the main screen are."""
    places = []
    for viewport in (PORTRAIT, SMALL, LANDSCAPE):
        screen.resize(viewport)
        assert screen.page.locator(".key").evaluate_all(UNREADABLE) == []
        places.append(screen.page.locator(".keypad .key, .bar .key").evaluate_all(PLACES))
    return places


def test_every_key_has_room_for_its_words_in_every_language(tablet):
    screen = tablet(cards_from="suits")
    screen.page.add_init_script(DISGUISE)
    for language in ("sv", "hu", "ar"):
        reload_in(screen, language, SANS)
        expect(screen.key("h")).to_be_visible()
        check_at_every_size(screen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_words_fit_in_wide_and_narrow_faces_and_no_key_moves(tablet, language):
    screen = tablet("las-vegas", cards_from="suits")
    screen.table.deal("As Ah Kd ??", {1: 4995})  # so that the seat offers its keys
    screen.page.add_init_script(DISGUISE)
    places, widths = [], set()
    others = dict(some(OTHER_FACES.items(), len(LANGUAGES), LANGUAGES.index(language)))
    for name, face in {"sans": SANS, "very-wide": VERY_WIDE, **others}.items():
        reload_in(screen, language, face)
        expect(screen.seat(1).locator(".offer:visible")).to_have_count(2)
        widths.add(screen.prompt.locator("strong").evaluate(WIDTH_OF_WORDS))
        places.append(check_at_every_size(screen))
        screen.photograph(f"lettering-{language}-{name}")
        for letter in "mbfy":  # More, the bets, Fix and Buy-in
            screen.page.keyboard.press(letter)
            expect(screen.page.locator("dialog")).to_be_visible()
            check_at_every_size(screen)
            screen.page.keyboard.press("Escape")
            expect(screen.page.locator("dialog")).to_have_count(0)
    if language != "ar":  # of these faces, only DejaVu Sans and Mono have its letters
        assert len(widths) == len(places), "A face was missing, and another stood in for it."
    assert all(each == places[0] for each in places)


def test_the_browser_has_only_the_tests_own_fonts_locale_and_time_zone(new_page):
    page = new_page()
    families = ["system-ui", "sans-serif", "'Noto Sans'", "'Liberation Sans'", "Arial"]
    page.set_content("".join(f'<p style="font-family: {each}">Stäng وقوف ♠' for each in families))
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    lines = devtools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "p"})["nodeIds"]
    used = [devtools.send("CSS.getPlatformFontsForNode", {"nodeId": line}) for line in lines]
    assert {font["familyName"] for each in used for font in each["fonts"]} == {"DejaVu Sans"}
    options = page.evaluate("Intl.DateTimeFormat().resolvedOptions()")
    assert (options["locale"], options["timeZone"]) == ("en-US", "UTC")
