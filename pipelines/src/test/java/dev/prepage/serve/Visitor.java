package dev.prepage.serve;

import static dev.prepage.reader.Published.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.store.redis.Eventually;
import java.util.Map;

/** Uses a web page as a person would. Elements are named by CSS selectors. */
final class Visitor {
  private static final int ENTER = 13;

  private final Chromium browser;

  Visitor(Chromium browser) {
    this.browser = browser;
  }

  void beforeEachPage(String script) {
    browser.call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
  }

  void resize(int width, int height) {
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Loads the page anew, even if only the fragment differs. */
  void open(String address) {
    browser.call("Page.navigate", Map.of("url", "about:blank"));
    awaits("location.href === 'about:blank'");
    browser.call("Page.navigate", Map.of("url", address));
    awaits("document.readyState === 'complete' && location.href !== 'about:blank'");
  }

  void click(String selector) {
    awaits(find(selector) + " != null");
    evaluate(find(selector) + ".scrollIntoView({block: 'nearest'})");
    JsonNode box = box(selector);
    double x = box.get("x").asDouble() + box.get("width").asDouble() / 2;
    double y = box.get("y").asDouble() + box.get("height").asDouble() / 2;
    for (String type : new String[] {"mousePressed", "mouseReleased"}) {
      browser.call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
  }

  /** Replaces what an input holds. */
  void type(String selector, String text) {
    click(selector);
    evaluate(find(selector) + ".select()");
    browser.call("Input.insertText", Map.of("text", text));
  }

  void submit(String selector, String text) {
    type(selector, text);
    pressEnter();
  }

  void pressEnter() {
    for (String type : new String[] {"keyDown", "keyUp"}) {
      browser.call(
          "Input.dispatchKeyEvent",
          Map.of("type", type, "key", "Enter", "text", "\r", "windowsVirtualKeyCode", ENTER));
    }
  }

  /** Waits until an element shows a text, or an input holds exactly that. */
  void sees(String selector, String text) {
    String shows =
        "(node, text) => node.tagName === 'INPUT' ? node.value === text : node.innerText.includes(text)";
    awaits("(%s)(%s, %s)".formatted(shows, find(selector), quoted(text)));
  }

  void seesOnScreen(String selector) {
    awaits(
        "(box => box.top >= 0 && box.bottom <= innerHeight)(%s.getBoundingClientRect())"
            .formatted(find(selector)));
  }

  void awaits(String condition) {
    try {
      Eventually.holds(condition, () -> evaluate(condition).asBoolean());
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + ", on this page:\n" + text("body"), e);
    }
  }

  String text(String selector) {
    return evaluate(find(selector) + ".innerText").asText();
  }

  JsonNode box(String selector) {
    return evaluate(find(selector) + ".getBoundingClientRect().toJSON()");
  }

  JsonNode evaluate(String expression) {
    return browser
        .call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true))
        .at("/result/value");
  }

  private static String find(String selector) {
    return "document.querySelector(" + quoted(selector) + ")";
  }

  private static String quoted(String text) {
    return JSON.valueToTree(text).toString();
  }
}
