from gnnkit.public import PublicTests


def pytest_configure(config):
    config.pluginmanager.register(PublicTests(config.rootpath))
