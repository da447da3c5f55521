"""The explorer in Chromium, on two toy games."""

import base64
import io
import json
import re
import shutil

from PIL import Image
from playwright.sync_api import expect

GAME_COLOURS = {(0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00)}
THIRD_COLOUR = (0x00, 0x9E, 0x73)
LIME, RED = (0, 255, 0), (255, 0, 0)


def picture_of(page, selector):
    """A canvas as it is once the frames that were asked for are drawn."""
    script = """async (canvas) => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return canvas.toDataURL().split(",")[1];
    }"""
    png = base64.b64decode(page.locator(selector).evaluate(script))
    return Image.open(io.BytesIO(png)).convert("RGB")


def colours_in(picture):
    return {colour for _, colour in picture.getcolors(1 << 24)}


def first_pixel(picture, colour):
    data = picture.tobytes()
    at = next(i for i in range(0, len(data), 3) if data[i : i + 3] == bytes(colour))
    y, x = divmod(at // 3, picture.width)
    return x, y


def open_map(page, server):
    page.goto(server.url)
    expect(page.locator("#map-caption")).to_contain_text("t-SNE")


def test_map_shows_sprites_and_pans_and_zooms(page, server):
    open_map(page, server)
    whole = picture_of(page, "#map-canvas")
    assert GAME_COLOURS | {LIME, RED} <= colours_in(whole)
    assert THIRD_COLOUR not in colours_in(whole)

    canvas = page.locator("#map-canvas")

    def drag():
        canvas.hover()
        page.mouse.down()
        page.mouse.move(500, 300)
        page.mouse.up()

    moves = [drag, lambda: page.mouse.wheel(0, -300)]
    for move in [*moves, lambda: canvas.press("+"), lambda: canvas.press("ArrowLeft")]:
        move()
        assert picture_of(page, "#map-canvas") != whole
        canvas.press("0")
        assert picture_of(page, "#map-canvas") == whole

    page.locator("#map-colour").get_by_text("Class").click()
    assert THIRD_COLOUR in colours_in(picture_of(page, "#map-canvas"))


def test_search_and_click_show_rules_and_neighbours(page, server):
    open_map(page, server)
    panel = page.locator("#entity")
    expect(page.locator("#entity-status")).to_contain_text("Pick an entity")
    page.get_by_role("searchbox").fill("dragon")
    expect(page.locator("#map-legend")).to_contain_text("No class or game")

    page.get_by_role("searchbox").fill("FARM")
    found = picture_of(page, "#map-canvas")
    assert RED not in colours_in(found)
    x, y = first_pixel(found, LIME)
    page.locator("#map-canvas").click(position={"x": x, "y": y})
    expect(panel.locator("h2")).to_have_text("farmer")
    expect(panel).to_contain_text("one state")
    expect(panel.locator(".rule")).to_have_count(3)
    expect(panel.locator(".rule").first).to_contain_text("LEFT")
    expect(panel.locator(".picks small").first).to_have_text("space")

    panel.locator(".picks button").first.press("Enter")
    expect(panel.locator("h2")).to_have_text("ship")
    expect(panel.locator("h2")).to_be_focused()


def test_blend_of_two_picked_entities_follows_the_slider(page, server, hostile):
    open_map(page, server)
    for name, action in ("rabbit", "Blend from"), (hostile, "Blend to"):
        page.get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#entity h2")).to_have_text(name)
        page.get_by_role("button", name=action).click()

    sizes = page.locator("#blend-fields tr", has_text="Size").locator("td")
    expect(sizes.nth(2)).to_have_text(re.compile(r"8 . 5"))
    assert picture_of(page, "#blend-plain") != picture_of(page, "#blend-plain")
    for key, size, share in ("Home", "4 . 4", 0), ("End", "12 . 6", 100):
        page.get_by_role("slider", name="Blend weight").press(key)
        expect(page.locator("#blend-share")).to_contain_text(f" {share}% {hostile}")
        expect(sizes.nth(1)).to_have_text(re.compile(size))
        expect(sizes.nth(2)).to_have_text(re.compile(size))
    assert RED in colours_in(picture_of(page, "#blend-latent"))


def test_play_by_keyboard_lights_rules_and_downloads(page, server, ludovec, hostile):
    page.goto(server.url + "#play")
    page.locator("#play-game").select_option("space")
    expect(page.locator("#play-rules")).to_contain_text(hostile)
    start_x, _ = first_pixel(picture_of(page, "#play-screen"), LIME)
    left, right = (page.locator(".rule", has_text=button) for button in ("LEFT", "RIGHT"))

    page.get_by_role("button", name="Start", exact=True).press("Enter")
    page.keyboard.down("ArrowLeft")
    expect(left).to_have_class(re.compile("firing"))
    page.keyboard.up("ArrowLeft")
    page.keyboard.press("p")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert first_pixel(picture_of(page, "#play-screen"), LIME)[0] < start_x
    page.locator("#play-rules summary", has_text="ship").first.press("Enter")
    expect(left).to_be_visible()
    expect(right).not_to_have_class(re.compile("fired"))

    page.locator("#play-screen").press("r")
    expect(page.locator("#play-step")).to_have_text("Step 0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "space.json"
    assert hostile in ludovec("rules", download.value.path()).stdout


def test_remix_can_be_downloaded_and_played(page, server, hostile):
    page.goto(server.url + "#remix")
    expect(page.locator("#remix-status")).to_contain_text("No remixes yet")
    page.get_by_label("Replace").select_option(label="rabbit")
    page.locator("#remix-bring").select_option(label=hostile)
    page.get_by_role("button", name="Make remix").click()
    card = page.get_by_role("article")
    expect(card.locator("h2")).to_contain_text(hostile)
    expect(card).to_contain_text("Passed its playtest")
    with page.expect_download() as download:
        card.get_by_role("link", name="Download").click()
    names = [cls["name"] for cls in json.loads(download.value.path().read_text())["classes"]]
    assert names == ["farmer", hostile]

    page.locator("#remix-weight").fill("50")
    page.get_by_role("button", name="Make remix").click()
    expect(card.first.locator("h2")).to_contain_text("50%")
    page.get_by_role("button", name="Suggest three").click()
    expect(card.nth(2)).to_be_visible()

    card.last.get_by_role("button", name="Play").click()
    expect(page.locator("#play-rules")).to_contain_text(hostile)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".rule.fired", has_text="RIGHT")).to_be_attached()


def test_theme_follows_the_system_until_it_is_chosen(page, server):
    light, dark = "rgb(245, 245, 242)", "rgb(17, 19, 23)"
    page.emulate_media(color_scheme="dark")
    page.goto(server.url + "#remix")
    expect(page.locator("body")).to_have_css("background-color", dark)
    page.get_by_role("button", name="Switch to the light theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_loading_and_failed_states(page, server):
    page.route("**/api/map?", lambda route: route.fulfill(json={"ready": False, "done": 0.25}))
    page.goto(server.url)
    status = page.locator("#map-status")
    expect(status.get_by_role("progressbar")).to_have_attribute("value", "0.25")
    page.route("**/api/map?", lambda route: route.fulfill(json={"error": "out of memory"}))
    expect(status).to_contain_text("out of memory")
    page.unroute("**/api/map?")
    status.get_by_role("button", name="Try again").click()
    expect(page.locator("#map-caption")).to_contain_text("80 entity states")


def test_folder_with_only_a_model_and_then_no_server(page, errors, serve, toys, tmp_path):
    shutil.copy(toys / "model.safetensors", tmp_path)
    with serve(tmp_path) as bare:
        open_map(page, bare)
        expect(page.locator("#map-caption")).to_contain_text("4 classes")
        page.locator("#map-canvas").press("Enter")
        expect(page.locator("#entity")).to_contain_text("no game file")
        for view, message in ("Play", "Nothing to play"), ("Remix", "takes two games"):
            page.get_by_role("link", name=view).click()
            expect(page.get_by_text(message)).to_be_visible()
    page.get_by_role("link", name="Blend").click()
    expect(page.locator("#blend-status")).to_contain_text("does not answer")
    # A new connection is refused, and one that was kept open breaks.
    assert all(re.search("net::ERR_(CONNECTION|SOCKET|EMPTY)_", error) for error in errors)
    errors.clear()
