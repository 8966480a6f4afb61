import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import sheets.models.campaign
import sheets.models.player


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("portrait_tag", models.CharField(blank=True, max_length=16)),
                ("name", models.CharField(max_length=80)),
                ("hea", models.IntegerField(verbose_name="HEA")),
                ("hea_max", models.IntegerField(verbose_name="maximum HEA")),
                ("ki", models.IntegerField(default=0)),
                ("ki_max", models.IntegerField(default=0, verbose_name="maximum Ki")),
                ("hansatsu", models.IntegerField(default=0)),
                ("base_car", models.IntegerField(verbose_name="CAR")),
                ("base_phb", models.IntegerField(verbose_name="PhB")),
                ("base_mov", models.IntegerField(verbose_name="MOV")),
                ("base_awa", models.IntegerField(verbose_name="AWA")),
                ("base_def", models.IntegerField(verbose_name="DEF")),
                ("base_str", models.IntegerField(verbose_name="STR")),
                ("base_sta", models.IntegerField(verbose_name="STA")),
                ("base_ste", models.IntegerField(verbose_name="STE")),
                ("group", models.CharField(blank=True, max_length=80)),
                ("discipline", models.CharField(blank=True, max_length=80)),
                ("belt", models.CharField(blank=True, max_length=80)),
                ("first_quirk", models.CharField(blank=True, max_length=200)),
                ("second_quirk", models.CharField(blank=True, max_length=200)),
                ("abilities", models.TextField(blank=True, max_length=2000)),
                ("experience", models.IntegerField(default=0)),
                ("fame", models.IntegerField(default=0)),
                ("infamy", models.IntegerField(default=0)),
                ("npc", models.BooleanField(default=False, verbose_name="NPC")),
                ("ally", models.BooleanField(default=False, verbose_name="an ally of the party")),
                (
                    "hidden",
                    models.BooleanField(default=False, verbose_name="hidden until revealed"),
                ),
                ("reacts", models.BooleanField(default=True, verbose_name="reacts when attacked")),
                (
                    "reaction_modifier",
                    models.IntegerField(default=0, verbose_name="Reaction modifier"),
                ),
                ("archived", models.BooleanField(default=False)),
                ("dead", models.BooleanField(default=False)),
                ("dying", models.BooleanField(default=False)),
                ("coma_hours", models.IntegerField(default=0)),
                ("knockout_hours", models.IntegerField(default=0)),
                ("intoxication", models.IntegerField(default=0)),
                ("intoxication_hours", models.IntegerField(default=0)),
                ("rest_wait_hours", models.IntegerField(default=0)),
                ("downtime_hours", models.IntegerField(default=0)),
                ("sheltered", models.BooleanField(default=False)),
                ("weather_loss", models.IntegerField(default=0)),
                (
                    "collapse",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("heat_exhaustion", "Heat exhaustion"),
                            ("frostbite", "Frostbite"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "water",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("calm", "Calm"),
                            ("fast", "Fast"),
                            ("deep", "Deep"),
                            ("fast and deep", "Fast and deep"),
                        ],
                        max_length=20,
                    ),
                ),
                ("water_drag", models.IntegerField(default=0)),
                ("water_cover", models.IntegerField(default=0)),
                ("attack_wounds", models.IntegerField(default=0)),
                ("mended_wounds", models.IntegerField(default=0)),
                ("scars", models.IntegerField(default=0)),
                ("fight_damage", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("folded_name", models.CharField(editable=False, max_length=450, unique=True)),
                ("rolls_own_dice", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", sheets.models.player.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("solo", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=0)),
                ("hour", models.IntegerField(default=8)),
                (
                    "weather",
                    models.CharField(
                        choices=[("mild", "Mild"), ("heat", "Heat"), ("cold", "Cold")],
                        default="mild",
                        max_length=4,
                    ),
                ),
                (
                    "safe",
                    models.BooleanField(default=True, verbose_name="this is a safe place to rest"),
                ),
                (
                    "market",
                    models.BooleanField(default=True, verbose_name="there is a market here"),
                ),
                ("downtime", models.BooleanField(default=False)),
                ("fight_round", models.IntegerField(default=0)),
                ("fight_turn", models.BigIntegerField(default=0)),
                ("attacks_made", models.IntegerField(default=0)),
                (
                    "rest_wait",
                    models.IntegerField(
                        default=0,
                        help_text="The book sets no limit, so at 0 a few naps heal anything for free.",
                        verbose_name="hours between rests",
                    ),
                ),
                (
                    "hospital_fee",
                    models.IntegerField(
                        default=2,
                        help_text="Hansatsu, charged for the whole stay on admission.",
                        verbose_name="hospital fee a day",
                    ),
                ),
                (
                    "ties",
                    models.CharField(
                        choices=[
                            ("reroll", "Both roll again"),
                            ("player", "The player wins"),
                            ("gm", "The GM wins"),
                        ],
                        default="reroll",
                        help_text="For Tolerance, Fortitude and weather. Never for Control Rolls or attacks.",
                        max_length=20,
                        verbose_name="ties against the GM",
                    ),
                ),
                (
                    "drink_hours",
                    models.CharField(
                        choices=[
                            ("die", "The Tolerance die"),
                            ("die_minus_bonus", "The die less its bonus, at least 1"),
                        ],
                        default="die",
                        help_text="The book can be read as leaving the drink's bonus off, or as subtracting it.",
                        max_length=20,
                        verbose_name="how long a drink lasts",
                    ),
                ),
                (
                    "odds_and_evens",
                    models.CharField(
                        choices=[
                            ("odd", "An odd roll passes"),
                            ("even", "An even roll passes"),
                            ("versus", "1D6 against the GM's 1D6"),
                        ],
                        default="odd",
                        help_text="How the hourly roll in heat or cold is passed.",
                        max_length=20,
                        verbose_name="Odds & Evens",
                    ),
                ),
                (
                    "weather_pass",
                    models.CharField(
                        choices=[("one", "Gives back one STA"), ("all", "Gives back all STA")],
                        default="one",
                        help_text="How much of the STA lost to weather comes back.",
                        max_length=20,
                        verbose_name="a passed weather roll",
                    ),
                ),
                (
                    "collapse",
                    models.CharField(
                        choices=[
                            ("at_zero", "When STA reaches 0"),
                            ("below_zero", "On a failure with no STA left"),
                        ],
                        default="at_zero",
                        help_text="When heat exhaustion or frostbite sets in.",
                        max_length=20,
                        verbose_name="collapse from weather",
                    ),
                ),
                (
                    "injury_at_zero",
                    models.CharField(
                        choices=[("death", "Death"), ("test", "Another Fortitude Test")],
                        default="death",
                        help_text="For one who has survived a Fortitude Test and regained nothing since.",
                        max_length=20,
                        verbose_name="a new injury at 0 HEA",
                    ),
                ),
                (
                    "control_roll",
                    models.CharField(
                        choices=[("once", "Once, at the start"), ("each_round", "Every round")],
                        default="once",
                        help_text="How often a fight's order is rolled.",
                        max_length=20,
                        verbose_name="the Control Roll",
                    ),
                ),
                (
                    "scars",
                    models.BooleanField(
                        default=True,
                        help_text="Each 50 HEA lost to attacks and regained is −1 PhB.",
                    ),
                ),
                (
                    "strict",
                    models.BooleanField(
                        default=False,
                        help_text="Only the GM types dice, edits numbers, gives things free or undoes a roll.",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("rest_wait__range", (0, 168))),
                        name="campaign_rest_wait_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hospital_fee__range", (0, 9999))),
                        name="campaign_hospital_fee_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hour__range", (0, 2000000000))),
                        name="campaign_hour_in_range",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="sheets.character",
                    ),
                ),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="characters",
                to="sheets.campaign",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="home",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="resident",
                to="sheets.campaign",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="characters",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="waiting_for",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="waiting",
                to="sheets.campaign",
            ),
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.BigIntegerField(help_text="The character's id.")),
                ("control", models.IntegerField()),
                ("tie_rank", models.IntegerField()),
                ("had_turn", models.BooleanField()),
                ("reactions_used", models.IntegerField()),
                ("dealt", models.BigIntegerField()),
                ("left", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=150)),
                ("action", models.CharField(max_length=40)),
                ("topic", models.CharField(max_length=10)),
                ("title", models.CharField(max_length=200)),
                ("hour", models.IntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rolled", models.BooleanField(default=False)),
                ("fatal", models.BooleanField(default=False)),
                ("final", models.BooleanField(default=False)),
                ("undone_by", models.CharField(blank=True, max_length=150)),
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
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FavoriteFood",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "number",
                    models.IntegerField(help_text="Added to 1D6 for the HEA that it gives."),
                ),
                ("price", models.IntegerField(default=0)),
                ("on_sale", models.BooleanField(default=True)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "default_related_name": "favorite_foods",
            },
        ),
        migrations.CreateModel(
            name="HospitalStay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.IntegerField()),
                ("started_hour", models.IntegerField()),
                ("days", models.IntegerField()),
                ("fee", models.IntegerField()),
                ("hours_left", models.IntegerField()),
                (
                    "ended",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("completed", "Completed"),
                            ("left_early", "Left early"),
                            ("died", "Died"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "default_related_name": "hospital_stays",
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=sheets.models.campaign.invite_code, max_length=32, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invites",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("gear", "Gear"),
                            ("weapon", "Weapon"),
                            ("technique", "Technique"),
                            ("armor", "Armor"),
                            ("dish", "Dish"),
                            ("favorite", "Favorite"),
                            ("drink", "Drink"),
                        ],
                        default="gear",
                        max_length=10,
                    ),
                ),
                ("quantity", models.IntegerField(default=1)),
                ("weight", models.IntegerField(default=0, help_text="Of one, in tenths.")),
                ("attack_points", models.IntegerField(default=0, verbose_name="Attack Points")),
                ("ki_cost", models.IntegerField(default=0, verbose_name="Ki cost")),
                ("rating", models.IntegerField(default=0, help_text="Damage that it stops.")),
                (
                    "body_part",
                    models.CharField(
                        choices=[
                            ("chest", "Chest"),
                            ("head", "Head"),
                            ("arms", "Arms"),
                            ("hands", "Hands"),
                            ("legs", "Legs"),
                            ("feet", "Feet"),
                        ],
                        default="chest",
                        max_length=5,
                        verbose_name="guards the",
                    ),
                ),
                ("worn", models.BooleanField(default=False)),
                ("hea", models.IntegerField(default=0, verbose_name="HEA")),
                ("tolerance_sides", models.IntegerField(default=0)),
                ("tolerance_bonus", models.IntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "default_related_name": "items",
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("player_id", models.BigIntegerField(null=True)),
                ("subject", models.CharField(blank=True, max_length=20)),
                (
                    "readers",
                    models.CharField(
                        choices=[("all", "All"), ("gm", "Gm"), ("players", "Players")],
                        default="all",
                        max_length=7,
                    ),
                ),
                ("events", models.JSONField(default=list)),
                ("changes", models.JSONField(default=dict)),
                ("hourly_rolls", models.JSONField(default=list)),
                ("hourly_count", models.IntegerField(default=0)),
                ("trail", models.JSONField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lines",
                        to="sheets.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="sheets.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_gm", models.BooleanField(default=False)),
                ("seen_revision", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MenuItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(choices=[("dish", "Dish"), ("drink", "Drink")], max_length=5),
                ),
                ("price", models.IntegerField(default=0)),
                ("hea", models.IntegerField(default=0, verbose_name="HEA")),
                ("tolerance_sides", models.IntegerField(default=0)),
                ("tolerance_bonus", models.IntegerField(default=0)),
                ("on_sale", models.BooleanField(default=True)),
                ("sample", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="menu",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NamedEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                ("change_car", models.IntegerField(default=0, verbose_name="CAR")),
                ("change_phb", models.IntegerField(default=0, verbose_name="PhB")),
                ("change_mov", models.IntegerField(default=0, verbose_name="MOV")),
                ("change_awa", models.IntegerField(default=0, verbose_name="AWA")),
                ("change_def", models.IntegerField(default=0, verbose_name="DEF")),
                ("change_str", models.IntegerField(default=0, verbose_name="STR")),
                ("change_sta", models.IntegerField(default=0, verbose_name="STA")),
                ("change_ste", models.IntegerField(default=0, verbose_name="STE")),
                ("own_actions", models.IntegerField(default=0, verbose_name="own Actions")),
                ("own_reactions", models.IntegerField(default=0, verbose_name="own Reactions")),
                ("attackers", models.IntegerField(default=0, verbose_name="attackers' Actions")),
                ("hours", models.IntegerField(default=0, help_text="0 lasts until it is removed.")),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "default_related_name": "named_effects",
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("version", models.IntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("fingerprint", models.CharField(max_length=32)),
                ("result", models.BigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("hea__range", (0, 9999))), name="character_hea_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("hea_max__range", (11, 9999))),
                name="character_hea_max_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("ki__range", (0, 99999))), name="character_ki_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("ki_max__range", (0, 99999))), name="character_ki_max_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("hansatsu__range", (-999999, 9999999))),
                name="character_hansatsu_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_car__range", (0, 999))),
                name="character_base_car_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_phb__range", (0, 999))),
                name="character_base_phb_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_mov__range", (0, 999))),
                name="character_base_mov_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_awa__range", (0, 999))),
                name="character_base_awa_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_def__range", (0, 999))),
                name="character_base_def_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_str__range", (0, 999))),
                name="character_base_str_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_sta__range", (0, 999))),
                name="character_base_sta_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_ste__range", (0, 999))),
                name="character_base_ste_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("experience__range", (0, 9999999))),
                name="character_experience_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("fame__range", (0, 9999999))), name="character_fame_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("infamy__range", (0, 9999999))),
                name="character_infamy_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("reaction_modifier__range", (-99, 99))),
                name="character_reaction_modifier_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("coma_hours__range", (0, 24))),
                name="character_coma_hours_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("knockout_hours__range", (0, 8760))),
                name="character_knockout_hours_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("intoxication__range", (0, 9999999))),
                name="character_intoxication_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("intoxication_hours__range", (0, 8760))),
                name="character_intoxication_hours_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("rest_wait_hours__range", (0, 8760))),
                name="character_rest_wait_hours_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("downtime_hours__range", (0, 8760))),
                name="character_downtime_hours_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("weather_loss__range", (0, 9999999))),
                name="character_weather_loss_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("water_drag__range", (0, 10))),
                name="character_water_drag_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("water_cover__range", (0, 4))),
                name="character_water_cover_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("attack_wounds__range", (0, 9999))),
                name="character_attack_wounds_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("mended_wounds__range", (0, 49))),
                name="character_mended_wounds_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("scars__range", (0, 999))), name="character_scars_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("fight_damage__range", (0, 9999999))),
                name="character_fight_damage_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("hea__lte", models.F("hea_max")), ("ki__lte", models.F("ki_max"))
                ),
                name="character_within_maximums",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("npc", True), ("player", None)),
                    models.Q(("hidden", False), ("npc", False), ("player__isnull", False)),
                    _connector="OR",
                ),
                name="an_npc_or_a_players",
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(
                fields=("campaign", "slot"), name="combatant_one_to_a_slot"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="journal_of_a_campaign"),
        ),
        migrations.AddConstraint(
            model_name="favoritefood",
            constraint=models.UniqueConstraint(
                fields=("character", "slot"), name="favorite_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="favoritefood",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (0, 999))), name="favorite_number_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="favoritefood",
            constraint=models.CheckConstraint(
                condition=models.Q(("price__range", (0, 999999))), name="favorite_price_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.UniqueConstraint(
                fields=("character", "slot"), name="stay_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.CheckConstraint(
                condition=models.Q(("started_hour__range", (0, 2000000000))),
                name="stay_started_hour_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.CheckConstraint(
                condition=models.Q(("days__range", (2, 24))), name="stay_days_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.CheckConstraint(
                condition=models.Q(("fee__range", (0, 999999))), name="stay_fee_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="hospitalstay",
            constraint=models.CheckConstraint(
                condition=models.Q(("hours_left__range", (0, 8760))),
                name="stay_hours_left_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                fields=("character", "slot"), name="item_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("quantity__range", (1, 9999))), name="item_quantity_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("weight__range", (0, 99999))), name="item_weight_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("attack_points__range", (0, 9999))),
                name="item_attack_points_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("ki_cost__range", (0, 99999))), name="item_ki_cost_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("rating__range", (0, 9999))), name="item_rating_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("hea__range", (0, 9999))), name="item_hea_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("tolerance_sides__range", (0, 100))),
                name="item_tolerance_sides_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("tolerance_bonus__range", (-20, 20))),
                name="item_tolerance_bonus_in_range",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["character", "entry"], name="journal_of_a_character"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("trail__isnull", False)),
                fields=["character", "entry"],
                name="chart_of_a_character",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "player"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="menuitem",
            constraint=models.UniqueConstraint(
                fields=("campaign", "slot"), name="menu_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="menuitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("hea__range", (0, 9999))), name="menu_hea_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="menuitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("price__range", (0, 999999))), name="menu_price_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="menuitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("tolerance_sides__range", (0, 100))),
                name="menu_tolerance_sides_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="menuitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("tolerance_bonus__range", (-20, 20))),
                name="menu_tolerance_bonus_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.UniqueConstraint(
                fields=("character", "slot"), name="effect_one_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_car__range", (-99, 99))),
                name="effect_change_car_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_phb__range", (-99, 99))),
                name="effect_change_phb_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_mov__range", (-99, 99))),
                name="effect_change_mov_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_awa__range", (-99, 99))),
                name="effect_change_awa_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_def__range", (-99, 99))),
                name="effect_change_def_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_str__range", (-99, 99))),
                name="effect_change_str_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_sta__range", (-99, 99))),
                name="effect_change_sta_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("change_ste__range", (-99, 99))),
                name="effect_change_ste_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("own_actions__range", (-99, 99))),
                name="effect_own_actions_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("own_reactions__range", (-99, 99))),
                name="effect_own_reactions_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("attackers__range", (-99, 99))),
                name="effect_attackers_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="namedeffect",
            constraint=models.CheckConstraint(
                condition=models.Q(("hours__range", (0, 8760))), name="effect_hours_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Coalesce(
                    "character", 0, output_field=models.BigIntegerField()
                ),
                django.db.models.functions.comparison.Coalesce(
                    "author", 0, output_field=models.BigIntegerField()
                ),
                django.db.models.functions.comparison.Coalesce(
                    "campaign", 0, output_field=models.BigIntegerField()
                ),
                name="one_note_to_a_place",
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="a_key_counts_once"),
        ),
    ]
