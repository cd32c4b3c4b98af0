from tests.support.service import running_world, world  # noqa: F401
