from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0005_bestiary"),
    ]

    operations = [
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
            name="march",
            field=models.IntegerField(default=10),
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
    ]
