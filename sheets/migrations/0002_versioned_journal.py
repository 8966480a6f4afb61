from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def forget_deleted_players(apps: Any, schema_editor: Any) -> None:
    """A bare id outlived its account. A foreign key cannot."""
    players = apps.get_model("sheets", "Player").objects.values("pk")
    lines = apps.get_model("sheets", "Line").objects.exclude(player=None)
    lines.exclude(player__in=players).update(player=None)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.AddField(
            "entry", "version", models.SmallIntegerField(default=1), preserve_default=False
        ),
        migrations.AddField(
            "receipt", "made_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AlterField("line", "subject", models.CharField(blank=True, max_length=40)),
        migrations.AlterField("line", "readers", models.CharField(default="all", max_length=7)),
        migrations.RenameField("line", "player_id", "player"),
        migrations.RunPython(forget_deleted_players, migrations.RunPython.noop),
        migrations.AlterField(
            "line",
            "player",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RemoveConstraint("hospitalstay", "stay_started_hour_in_range"),
        migrations.AddConstraint(
            "hospitalstay",
            models.CheckConstraint(
                condition=models.Q(("started_hour__range", (-2000000000, 2000000000))),
                name="stay_started_hour_in_range",
            ),
        ),
    ]
