from typing import Any

import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def give_notes_to_their_authors(apps: Any, schema_editor: Any) -> None:
    """Only private notes had an author. The others go to those who keep them now."""
    notes, own = apps.get_model("sheets", "Note").objects, apps.get_model("sheets", "OwnNote")
    gms = apps.get_model("sheets", "Membership").objects.filter(is_gm=True)
    for note in notes.select_related("character", "campaign").order_by("pk").iterator():
        sheet = note.character
        kind = "private" if note.author_id else "gm" if note.campaign_id else "shared"
        author = None if note.campaign_id else note.author_id or sheet.player_id
        at_its_table = gms.filter(campaign=note.campaign_id or sheet.campaign_id)
        own.objects.bulk_create(
            own(
                author_id=author_id,
                kind=kind,
                on_character=note.character_id or 0,
                in_campaign=note.campaign_id or 0,
                about=(sheet or note.campaign).name,
                text=note.text,
                version=note.version,
            )
            for author_id in ([author] if author else at_its_table.values_list("player", flat=True))
        )
    notes.exclude(author=None).delete()


def forget_deleted_players(apps: Any, schema_editor: Any) -> None:
    """A bare id outlived its account. A foreign key cannot."""
    players = apps.get_model("sheets", "Player").objects.values("pk")
    lines = apps.get_model("sheets", "Line").objects.exclude(player_id=None)
    lines.exclude(player_id__in=players).update(player_id=None)


def settle_deferred_checks(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL alters no table whose changed rows still wait for their checks."""
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("kind", models.CharField(max_length=7)),
                ("on_character", models.BigIntegerField()),
                ("in_campaign", models.BigIntegerField()),
                ("about", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("version", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("author", "kind", "on_character", "in_campaign"),
                        name="one_of_their_own",
                    )
                ],
            },
        ),
        migrations.RunPython(give_notes_to_their_authors),
        migrations.RunPython(forget_deleted_players),
        migrations.RunPython(settle_deferred_checks),
        migrations.RenameField(
            model_name="line",
            old_name="player_id",
            new_name="player",
        ),
        migrations.AlterField(
            model_name="line",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="abandoned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="awaits_dice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="camp_eat",
            field=models.CharField(default="hurt", max_length=4),
        ),
        migrations.AddField(
            model_name="campaign",
            name="camp_rest",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="camp_sheltered",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="gm_revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="march",
            field=models.IntegerField(default=10),
        ),
        migrations.AddField(
            model_name="campaign",
            name="sheets_revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="trip",
            field=models.CharField(default="skip", max_length=8),
        ),
        migrations.AddField(
            model_name="campaign",
            name="trip_hours",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="trip_party",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="scars",
            field=models.BooleanField(
                default=True,
                help_text="Each 50 HEA lost to attacks and regained is −1 PhB.",
                verbose_name="scars",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="strict",
            field=models.BooleanField(
                default=False,
                help_text="Only the GM types dice, edits numbers, gives things free or undoes a roll.",
                verbose_name="strict table",
            ),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("abandoned", True)), fields=["id"], name="to_be_swept"
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="claimed_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="claims",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="played_by",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="character",
            name="revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="reward_experience",
            field=models.IntegerField(default=0, verbose_name="reward in experience"),
        ),
        migrations.AddField(
            model_name="character",
            name="reward_ki",
            field=models.IntegerField(default=0, verbose_name="reward in Ki"),
        ),
        migrations.AddField(
            model_name="character",
            name="withheld_foods",
            field=models.TextField(blank=True, max_length=4000),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("reward_experience__range", (0, 9999999))),
                name="character_reward_experience_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("reward_ki__range", (0, 99999))),
                name="character_reward_ki_in_range",
            ),
        ),
        migrations.AddField(
            model_name="combatant",
            name="aim",
            field=models.CharField(default="chest", max_length=5),
        ),
        migrations.AddField(
            model_name="combatant",
            name="damage",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="combatant",
            name="gone_as",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="combatant",
            name="target",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="combatant",
            name="technique",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="combatant",
            name="thrown",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="combatant",
            name="took",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="combatant",
            name="weapon",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="entry",
            name="version",
            field=models.SmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.RemoveConstraint(
            model_name="hospitalstay",
            name="stay_started_hour_in_range",
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.CheckConstraint(
                condition=models.Q(("started_hour__range", (-2000000000, 2000000000))),
                name="stay_started_hour_in_range",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="wards",
            field=models.CharField(
                blank=True,
                choices=[("heat", "Heat"), ("cold", "Cold")],
                max_length=4,
                verbose_name="keeps off",
            ),
        ),
        migrations.AlterField(
            model_name="line",
            name="readers",
            field=models.CharField(default="all", max_length=7),
        ),
        migrations.AlterField(
            model_name="line",
            name="subject",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="namedeffect",
            name="rounds",
            field=models.IntegerField(default=0, help_text="In a fight, in place of hours."),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("rounds__range", (0, 999))), name="effect_rounds_in_range"
            ),
        ),
        migrations.RemoveConstraint(
            model_name="note",
            name="one_note_to_a_place",
        ),
        migrations.RemoveField(
            model_name="note",
            name="author",
        ),
        migrations.AddField(
            model_name="note",
            name="party",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                models.F("party"),
                django.db.models.functions.comparison.Coalesce(
                    "character", 0, output_field=models.BigIntegerField()
                ),
                django.db.models.functions.comparison.Coalesce(
                    "campaign", 0, output_field=models.BigIntegerField()
                ),
                name="one_note_in_a_place",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="asks_everyone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="receipt",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name="BestiaryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("name_digest", models.CharField(max_length=64)),
                ("stored", models.JSONField()),
                ("size", models.IntegerField()),
                ("version", models.IntegerField(default=1)),
                ("portrait_tag", models.CharField(blank=True, max_length=16)),
                ("portrait", models.BinaryField(default=b"")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "name_digest"), name="one_creature_to_a_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="sheets.campaign",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="EncounterCreature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creatures",
                        to="sheets.encounter",
                    ),
                ),
                ("count", models.IntegerField()),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.bestiaryentry",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("stored", models.JSONField()),
            ],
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
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
            ],
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("title", models.CharField(blank=True, max_length=80)),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
                ("slot", models.IntegerField()),
                ("group", models.CharField(blank=True, max_length=80)),
                ("belt", models.CharField(max_length=80)),
                ("experience", models.IntegerField(verbose_name="cost in experience")),
                ("hea", models.IntegerField(default=0, verbose_name="HEA")),
                ("ki", models.IntegerField(default=0)),
                ("change_car", models.IntegerField(default=0, verbose_name="CAR")),
                ("change_phb", models.IntegerField(default=0, verbose_name="PhB")),
                ("change_mov", models.IntegerField(default=0, verbose_name="MOV")),
                ("change_awa", models.IntegerField(default=0, verbose_name="AWA")),
                ("change_def", models.IntegerField(default=0, verbose_name="DEF")),
                ("change_str", models.IntegerField(default=0, verbose_name="STR")),
                ("change_sta", models.IntegerField(default=0, verbose_name="STA")),
                ("change_ste", models.IntegerField(default=0, verbose_name="STE")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "slot"), name="step_one_to_a_slot"),
                    models.CheckConstraint(
                        condition=models.Q(("experience__range", (0, 9999999))),
                        name="step_experience_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hea__range", (0, 999))), name="step_hea_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ki__range", (0, 9999))), name="step_ki_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_car__range", (0, 99))),
                        name="step_change_car_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_phb__range", (0, 99))),
                        name="step_change_phb_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_mov__range", (0, 99))),
                        name="step_change_mov_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_awa__range", (0, 99))),
                        name="step_change_awa_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_def__range", (0, 99))),
                        name="step_change_def_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_str__range", (0, 99))),
                        name="step_change_str_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_sta__range", (0, 99))),
                        name="step_change_sta_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("change_ste__range", (0, 99))),
                        name="step_change_ste_in_range",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Words",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="sheets.entry",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
                ("for_gm", models.TextField()),
                ("for_players", models.TextField()),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "entry"], name="words_of_a_campaign")],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="webhook",
                        serialize=False,
                        to="sheets.campaign",
                    ),
                ),
                ("url", models.CharField(blank=True, max_length=500)),
                ("topics", models.CharField(blank=True, max_length=200)),
                ("sent_at", models.DateTimeField(null=True)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.IntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("given_up", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="sheets.webhook",
                    ),
                ),
                ("topic", models.CharField(max_length=20)),
                ("about", models.BigIntegerField(default=0)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("told", models.TextField(blank=True)),
            ],
        ),
    ]
