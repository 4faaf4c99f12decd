import pytest


def pytest_configure(config):
    if not (config.rootpath / "gnnkit" / "__init__.py").exists():
        raise pytest.UsageError("This handout lacks gnnkit/: staff add it with `autograder build`.")
    from gnnkit.checking.plugin import PublicTests

    config.pluginmanager.register(PublicTests(config.rootpath))
