import django.contrib.auth.validators
import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Chip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.PositiveBigIntegerField(unique=True)),
                (
                    "colour",
                    models.CharField(
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Write it like #c62828."
                            )
                        ],
                    ),
                ),
                ("in_use", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "chip",
                "verbose_name_plural": "chips",
                "ordering": ["-value"],
            },
        ),
        migrations.CreateModel(
            name="CodeMap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("codes", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "code map",
                "verbose_name_plural": "code maps",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Lockout",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("guesses", models.PositiveIntegerField(default=0)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("salt", models.CharField(max_length=32)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Staff",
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
                    "username",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "number",
                    models.CharField(
                        blank=True,
                        help_text="Typed at the table, with the PIN.",
                        max_length=10,
                        null=True,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator("^[0-9]+\\Z", "Use digits only.")
                        ],
                        verbose_name="staff number",
                    ),
                ),
                ("pin", models.CharField(blank=True, editable=False, max_length=128)),
                (
                    "roles",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("dealer", "Dealer"),
                                ("supervisor", "Supervisor"),
                                ("cashier", "Cashier"),
                                ("auditor", "Auditor"),
                                ("manager", "Manager"),
                                ("admin", "Admin"),
                            ],
                            max_length=12,
                        ),
                        default=list,
                        size=None,
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("en", "English"),
                            ("sv", "Svenska"),
                            ("hu", "Magyar"),
                            ("ar", "العربية"),
                        ],
                        help_text="With none, the browser's own.",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Staff are switched off, never deleted.",
                        verbose_name="active",
                    ),
                ),
            ],
            options={
                "verbose_name": "member of staff",
                "verbose_name_plural": "staff",
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Upper("username"),
                        name="staff_username_any_case",
                        violation_error_message="Someone already has this username.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stream", models.TextField()),
                ("seq", models.BigIntegerField(verbose_name="Event")),
                ("kind", models.TextField(verbose_name="Kind")),
                ("shift", models.BigIntegerField(null=True)),
                ("subject", models.TextField(null=True, verbose_name="Subject")),
                ("time", models.DateTimeField(verbose_name="Time")),
                ("key", models.TextField(null=True)),
                ("body", models.BinaryField()),
                ("hash", models.BinaryField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("kind", "carry")),
                        fields=["stream", "seq"],
                        name="event_carry",
                    ),
                    models.Index(
                        condition=models.Q(("stream", "house")),
                        fields=["kind", "seq"],
                        name="event_house_kind",
                    ),
                    models.Index(
                        condition=models.Q(("stream", "house")),
                        fields=["subject"],
                        name="event_house_subject",
                    ),
                    models.Index(
                        condition=models.Q(
                            (
                                "kind__in",
                                [
                                    "shift-open",
                                    "shift-close",
                                    "count",
                                    "buy-in",
                                    "repayment",
                                    "dispute-payment",
                                    "slip",
                                    "slip-confirmed",
                                    "slip-void",
                                    "drop",
                                    "amendment",
                                    "gap",
                                ],
                            )
                        ),
                        fields=["shift"],
                        name="event_ledger",
                    ),
                    models.Index(
                        condition=models.Q(("kind", "shift-open")),
                        fields=["stream", "shift"],
                        name="event_opening",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "seq"), name="event_place"),
                    models.UniqueConstraint(
                        condition=models.Q(("key__isnull", False)),
                        fields=("stream", "key"),
                        name="event_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="House",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("currency", models.CharField(max_length=3)),
                ("decimals", models.PositiveSmallIntegerField()),
                ("time_zone", models.CharField(max_length=64)),
                ("day_starts", models.TimeField(verbose_name="gaming day starts")),
                ("demo", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_house")
                ],
            },
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.SmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "dispute_limit",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The most that a supervisor may settle a dispute for."
                    ),
                ),
                (
                    "variance_threshold",
                    models.PositiveBigIntegerField(
                        default=0, help_text="A larger variance needs a written explanation."
                    ),
                ),
                (
                    "swing_starts",
                    models.TimeField(help_text="The day shift starts with the gaming day."),
                ),
                ("night_starts", models.TimeField()),
                (
                    "mail_to",
                    models.CharField(
                        blank=True,
                        help_text="Addresses, with commas between.",
                        max_length=1000,
                        verbose_name="mail the day's report to",
                    ),
                ),
                ("mail_at", models.TimeField(help_text="When the gaming day before is mailed.")),
            ],
            options={
                "verbose_name": "house policy",
                "verbose_name_plural": "house policy",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_policy")
                ],
            },
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("version", models.PositiveIntegerField(editable=False)),
                ("data", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "rule set",
                "verbose_name_plural": "rule sets",
                "ordering": ["name", "-version"],
                "constraints": [
                    models.UniqueConstraint(fields=("name", "version"), name="rules_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="StaffToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="What it is or what it is for.", max_length=100),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "revoked",
                    models.BooleanField(
                        default=False, help_text="For good: issue a new one instead."
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "staff token",
                "verbose_name_plural": "staff tokens",
                "ordering": ["staff", "id"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "code",
                    models.CharField(
                        help_text="Permanent, such as BJ1. It begins the id of every round.",
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9][A-Z0-9-]{0,11}\\Z", "Use letters, digits and hyphens."
                            )
                        ],
                    ),
                ),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                    ),
                ),
                ("min_bet", models.BigIntegerField(verbose_name="minimum bet")),
                ("max_bet", models.BigIntegerField(verbose_name="maximum bet")),
                (
                    "lowest_min_bet",
                    models.BigIntegerField(
                        blank=True,
                        help_text="How far a supervisor may lower it.",
                        null=True,
                        verbose_name="lowest minimum",
                    ),
                ),
                (
                    "highest_max_bet",
                    models.BigIntegerField(
                        blank=True,
                        help_text="How far a supervisor may raise it.",
                        null=True,
                        verbose_name="highest maximum",
                    ),
                ),
                (
                    "max_is_for_seat",
                    models.BooleanField(
                        default=False,
                        help_text="If not, for each bettor.",
                        verbose_name="the maximum is for a whole seat",
                    ),
                ),
                (
                    "tip_min",
                    models.BigIntegerField(blank=True, null=True, verbose_name="least tip bet"),
                ),
                (
                    "tip_max",
                    models.BigIntegerField(blank=True, null=True, verbose_name="largest tip bet"),
                ),
                (
                    "pairs_min",
                    models.BigIntegerField(blank=True, null=True, verbose_name="least on pairs"),
                ),
                (
                    "pairs_max",
                    models.BigIntegerField(blank=True, null=True, verbose_name="most on pairs"),
                ),
                (
                    "poker_min",
                    models.BigIntegerField(
                        blank=True, null=True, verbose_name="least on the poker hand"
                    ),
                ),
                (
                    "poker_max",
                    models.BigIntegerField(
                        blank=True, null=True, verbose_name="most on the poker hand"
                    ),
                ),
                (
                    "over_under_min",
                    models.BigIntegerField(
                        blank=True, null=True, verbose_name="least on over or under"
                    ),
                ),
                (
                    "over_under_max",
                    models.BigIntegerField(
                        blank=True, null=True, verbose_name="most on over or under"
                    ),
                ),
                (
                    "approve_corrections",
                    models.BooleanField(
                        default=False, verbose_name="a supervisor approves every correction"
                    ),
                ),
                (
                    "burns",
                    models.BooleanField(
                        default=False, verbose_name="burn a card at each new shoe and new dealer"
                    ),
                ),
                (
                    "cards_from",
                    models.CharField(
                        choices=[
                            ("ranks", "The dealer taps the rank"),
                            ("suits", "The dealer taps the rank and the suit"),
                            ("reader", "A reader posts them"),
                            ("scanner", "A scanner types into the tablet"),
                        ],
                        default="ranks",
                        max_length=10,
                    ),
                ),
                (
                    "continuous",
                    models.BooleanField(default=False, verbose_name="continuous shuffler"),
                ),
                (
                    "training",
                    models.BooleanField(
                        default=False,
                        help_text="Permanent. It stays out of every report.",
                        verbose_name="training table",
                    ),
                ),
                (
                    "code_map",
                    models.ForeignKey(
                        blank=True,
                        help_text="For a reader that sends codes.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.codemap",
                    ),
                ),
                (
                    "rules",
                    models.ForeignKey(
                        help_text="A change takes effect at the next shoe.",
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "ordering": ["code"],
            },
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="What it is or what it is for.", max_length=100),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "revoked",
                    models.BooleanField(
                        default=False, help_text="For good: issue a new one instead."
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("tablet", "Tablet"), ("reader", "Reader")],
                        default="tablet",
                        help_text="A reader may post cards and nothing else.",
                        max_length=10,
                    ),
                ),
                ("pairing", models.CharField(blank=True, editable=False, max_length=64)),
                ("pairing_ends", models.DateTimeField(editable=False, null=True)),
                ("last_seen", models.DateTimeField(editable=False, null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="devices",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "device",
                "verbose_name_plural": "devices",
                "ordering": ["table", "id"],
            },
        ),
    ]
