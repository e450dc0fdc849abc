"""Opening a page as a user would."""

from contextlib import contextmanager


@contextmanager
def visit(browser, path, width):
    """The page must raise no error or dialog, ask for nothing, and fit the window."""
    page, faults = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    own = "data:", path.as_uri()
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.goto(path.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    yield page
    page.close()
    assert faults == []
