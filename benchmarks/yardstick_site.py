"""The yardstick: a bare Django project with one signed-in page.

It has startproject's middleware, SQLite, session auth (two queries) and a 20-line template.
Every budget is a multiple of its time, so a change here changes them all.
"""

from pathlib import Path

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.test import Client
from django.urls import URLPattern, path

PAGE = """\
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <title>{{ title }}</title>
</head>
<body>
  <h1>{{ title }}</h1>
  <p>Signed in as {{ user.username }}</p>
  <table>
    {% for row in rows %}
    <tr>
      <th>{{ row.name|title }}</th>
      <td>{{ row.score }}</td>
      <td>{% if row.score > 2 %}high{% else %}low{% endif %}</td>
    </tr>
    {% endfor %}
  </table>
</body>
</html>
"""

urlpatterns: list[URLPattern] = []


def page(request: HttpRequest) -> HttpResponse:
    rows = [{"name": f"row {n}", "score": n} for n in range(6)]
    return render(request, "page.html", {"title": "Yardstick", "rows": rows})


def create_app(folder: str) -> WSGIHandler:
    """Keeps its database and template in `folder`, and leaves a login's cookie there."""
    Path(folder, "page.html").write_text(PAGE)
    settings.configure(
        DEBUG=False,
        SECRET_KEY="yardstick-only",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/db"}},
        INSTALLED_APPS=[
            f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")
        ],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [folder],
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
    )
    django.setup()
    from django.contrib.auth import decorators, get_user_model

    urlpatterns.append(path("", decorators.login_required(page)))
    call_command("migrate", verbosity=0)
    client = Client()
    client.force_login(get_user_model().objects.create_user("player"))
    Path(folder, "cookie").write_text(f"sessionid={client.cookies['sessionid'].value}")
    return WSGIHandler()
