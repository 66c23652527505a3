"""The site in real browsers. $GRADER is a grader that has the web kit."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import REPOSITORY, Host, Lesson, grader
from instructor import Desk
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def host():
    """Serves every built-in exercise under a sub-path."""
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        grader("export", REPOSITORY / "exercises", "--format", "site", "--out", host.site)
        yield host


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def context(browser):
    """A new student. No script may fail, and nothing may be asked of another host."""
    context, surprises = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(120_000)
    context.on("weberror", lambda error: surprises.append(error.error))
    context.on("dialog", lambda dialog: dialog.accept())
    own = ("http://127.0.0.1:", "blob:", "data:", "file:")
    context.on("request", lambda asked: asked.url.startswith(own) or surprises.append(asked.url))
    yield context
    context.close()
    assert surprises == []


@pytest.fixture
def visit(context, host):
    return lambda name, language="en": Lesson(context.new_page(), host.page(name, language))


@pytest.fixture
def no_python(context):
    """Starting Python is most of a test's time, so one that does not use it goes without."""
    context.route("**/python-*.js", lambda route: route.abort())


@pytest.fixture(scope="session")
def desk_host():
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        grader("export", "--format", "desk", "--out", host.site, "--python", sys.executable)
        yield host


@pytest.fixture
def desk(context, desk_host):
    return Desk(context.new_page(), desk_host.url)
