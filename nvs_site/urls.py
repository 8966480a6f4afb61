from django.urls import include, path

from nvs_site.web import offline, views

urlpatterns = [
    path("", include("sheets.pages.urls")),
    path("api/", include("sheets.api.urls")),
    path("", include("nvs_site.accounts.urls")),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", offline.worker, name="worker"),
    path("kept.json", offline.to_keep, name="kept"),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
