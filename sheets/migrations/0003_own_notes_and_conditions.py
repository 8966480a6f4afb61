from typing import Any

import django.db.models.deletion
import django.db.models.functions.comparison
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
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_versioned_journal"),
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
                ("kind", models.CharField(max_length=7)),
                ("on_character", models.BigIntegerField()),
                ("in_campaign", models.BigIntegerField()),
                ("about", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("version", models.IntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="withheld_foods",
            field=models.TextField(blank=True, max_length=4000),
        ),
        migrations.AddField(
            model_name="combatant",
            name="gone_as",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="combatant",
            name="took",
            field=models.BigIntegerField(default=0),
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
        migrations.AddField(
            model_name="namedeffect",
            name="rounds",
            field=models.IntegerField(default=0, help_text="In a fight, in place of hours."),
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
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("rounds__range", (0, 999))), name="effect_rounds_in_range"
            ),
        ),
        migrations.AddField(
            model_name="ownnote",
            name="author",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="ownnote",
            constraint=models.UniqueConstraint(
                fields=("author", "kind", "on_character", "in_campaign"), name="one_of_their_own"
            ),
        ),
        migrations.RunPython(give_notes_to_their_authors),
        migrations.RemoveConstraint(
            model_name="note",
            name="one_note_to_a_place",
        ),
        migrations.RemoveField(
            model_name="note",
            name="author",
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Coalesce(
                    "character", 0, output_field=models.BigIntegerField()
                ),
                django.db.models.functions.comparison.Coalesce(
                    "campaign", 0, output_field=models.BigIntegerField()
                ),
                name="one_note_in_a_place",
            ),
        ),
    ]
