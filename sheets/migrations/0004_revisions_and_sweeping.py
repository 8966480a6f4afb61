from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_own_notes_and_conditions"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="abandoned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="gm_revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="sheets_revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("abandoned", True)), fields=["id"], name="to_be_swept"
            ),
        ),
    ]
