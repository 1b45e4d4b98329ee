"""Every capability's `routes`, which are the API's, and its `urlpatterns`, which are pages."""

import tables.api.urls  # noqa: F401 - it registers the converters
from audit import capabilities

_MODULES = list(capabilities.modules("urls"))

routes = [route for module in _MODULES for route in getattr(module, "routes", ())]
urlpatterns = [page for module in _MODULES for page in getattr(module, "urlpatterns", ())]
