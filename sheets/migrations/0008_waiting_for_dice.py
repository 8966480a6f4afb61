import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0007_encounters"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="awaits_dice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="asks_everyone",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("worker", models.CharField(max_length=16)),
                ("campaign", models.BigIntegerField()),
                ("player", models.BigIntegerField()),
                ("until", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "player"], name="who_is_present")],
            },
        ),
        migrations.CreateModel(
            name="Waiting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sheet", models.BigIntegerField(null=True)),
                ("action", models.CharField(max_length=40)),
                ("data", models.JSONField()),
                ("key", models.CharField(blank=True, max_length=64)),
                ("purpose", models.CharField(max_length=200)),
                ("pool", models.JSONField()),
                ("wanted", models.JSONField()),
                ("version", models.IntegerField(default=0)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended", models.TextField(blank=True)),
                ("entry", models.BigIntegerField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
    ]
