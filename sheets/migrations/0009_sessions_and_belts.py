import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0008_waiting_for_dice"),
    ]

    operations = [
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("for_gm", models.TextField()),
                ("for_players", models.TextField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="note",
            name="one_note_in_a_place",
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
            model_name="gamesession",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.campaign",
            ),
        ),
        migrations.AddField(
            model_name="words",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.campaign",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("campaign", "slot"), name="step_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("experience__range", (0, 9999999))),
                name="step_experience_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("hea__range", (0, 999))), name="step_hea_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("ki__range", (0, 9999))), name="step_ki_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_car__range", (0, 99))), name="step_change_car_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_phb__range", (0, 99))), name="step_change_phb_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_mov__range", (0, 99))), name="step_change_mov_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_awa__range", (0, 99))), name="step_change_awa_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_def__range", (0, 99))), name="step_change_def_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_str__range", (0, 99))), name="step_change_str_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_sta__range", (0, 99))), name="step_change_sta_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_ste__range", (0, 99))), name="step_change_ste_in_range"
            ),
        ),
        migrations.AddIndex(
            model_name="words",
            index=models.Index(fields=["campaign", "entry"], name="words_of_a_campaign"),
        ),
    ]
