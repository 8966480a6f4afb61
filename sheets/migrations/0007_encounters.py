import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0006_trips"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("count", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                ("stored", models.JSONField()),
            ],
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
            name="weapon",
            field=models.CharField(blank=True, max_length=80),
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
            model_name="encounter",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to="sheets.campaign",
            ),
        ),
        migrations.AddField(
            model_name="encountercreature",
            name="encounter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="creatures",
                to="sheets.encounter",
            ),
        ),
        migrations.AddField(
            model_name="encountercreature",
            name="source",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="sheets.bestiaryentry",
            ),
        ),
    ]
