import django.contrib.auth.validators
import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_review_and_quicker_dealing"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="managers_max_bet",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="managers_min_bet",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="shift_takes_up_rules",
            field=models.BooleanField(
                default=True,
                help_text="If not, the dealer is told to shuffle, and may go on under the old "
                "rules.",
                verbose_name="a new shift needs a new shoe if new rules are waiting",
            ),
        ),
        migrations.AlterField(
            model_name="chip",
            name="colour",
            field=models.CharField(
                max_length=7,
                validators=[
                    django.core.validators.RegexValidator(
                        "^#[0-9a-fA-F]{6}\\Z", "Write it like #c62828."
                    )
                ],
                verbose_name="colour",
            ),
        ),
        migrations.AlterField(
            model_name="chip",
            name="in_use",
            field=models.BooleanField(default=True, verbose_name="in use"),
        ),
        migrations.AlterField(
            model_name="chip",
            name="value",
            field=models.PositiveBigIntegerField(unique=True, verbose_name="value"),
        ),
        migrations.AlterField(
            model_name="codemap",
            name="codes",
            field=models.JSONField(default=dict, editable=False, verbose_name="codes"),
        ),
        migrations.AlterField(
            model_name="codemap",
            name="name",
            field=models.CharField(max_length=60, unique=True, verbose_name="Name"),
        ),
        migrations.AlterField(
            model_name="device",
            name="created",
            field=models.DateTimeField(auto_now_add=True, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="device",
            name="kind",
            field=models.CharField(
                choices=[("tablet", "Tablet"), ("reader", "Reader")],
                default="tablet",
                help_text="A reader may post cards and nothing else.",
                max_length=10,
                verbose_name="Kind",
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="last_seen",
            field=models.DateTimeField(editable=False, null=True, verbose_name="last seen"),
        ),
        migrations.AlterField(
            model_name="device",
            name="name",
            field=models.CharField(
                help_text="What it is or what it is for.", max_length=100, verbose_name="Name"
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="revoked",
            field=models.BooleanField(
                default=False,
                help_text="For good: issue a new one instead.",
                verbose_name="revoked",
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="devices",
                to="tables.table",
                verbose_name="table",
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="dispute_limit",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="The most that a supervisor may settle a dispute for.",
                verbose_name="dispute limit",
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="mail_at",
            field=models.TimeField(
                help_text="When the gaming day before is mailed.", verbose_name="mail at"
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="night_starts",
            field=models.TimeField(verbose_name="night starts"),
        ),
        migrations.AlterField(
            model_name="policy",
            name="review_threshold",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="Once a shift's corrections are worth more to one seat, they go up "
                "for review. If this is empty, it is the variance threshold.",
                null=True,
                verbose_name="review threshold",
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="swing_starts",
            field=models.TimeField(
                help_text="The day shift starts with the gaming day.", verbose_name="swing starts"
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="variance_threshold",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="A larger variance needs a written explanation.",
                verbose_name="variance threshold",
            ),
        ),
        migrations.AlterField(
            model_name="ruleset",
            name="created",
            field=models.DateTimeField(auto_now_add=True, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="ruleset",
            name="name",
            field=models.CharField(max_length=40, verbose_name="Name"),
        ),
        migrations.AlterField(
            model_name="ruleset",
            name="version",
            field=models.PositiveIntegerField(editable=False, verbose_name="Version"),
        ),
        migrations.AlterField(
            model_name="staff",
            name="is_active",
            field=models.BooleanField(
                default=True,
                help_text="Staff are switched off, never deleted.",
                verbose_name="Active",
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="name",
            field=models.CharField(max_length=100, verbose_name="Name"),
        ),
        migrations.AlterField(
            model_name="staff",
            name="pin",
            field=models.CharField(blank=True, editable=False, max_length=128, verbose_name="PIN"),
        ),
        migrations.AlterField(
            model_name="staff",
            name="roles",
            field=django.contrib.postgres.fields.ArrayField(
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
                verbose_name="Roles",
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="username",
            field=models.CharField(
                max_length=60,
                unique=True,
                validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                verbose_name="Username",
            ),
        ),
        migrations.AlterField(
            model_name="stafftoken",
            name="created",
            field=models.DateTimeField(auto_now_add=True, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="stafftoken",
            name="name",
            field=models.CharField(
                help_text="What it is or what it is for.", max_length=100, verbose_name="Name"
            ),
        ),
        migrations.AlterField(
            model_name="stafftoken",
            name="revoked",
            field=models.BooleanField(
                default=False,
                help_text="For good: issue a new one instead.",
                verbose_name="revoked",
            ),
        ),
        migrations.AlterField(
            model_name="stafftoken",
            name="staff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tokens",
                to=settings.AUTH_USER_MODEL,
                verbose_name="member of staff",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="cards_from",
            field=models.CharField(
                choices=[
                    ("ranks", "The dealer taps the rank"),
                    ("suits", "The dealer taps the rank and the suit"),
                    ("reader", "A reader posts them"),
                    ("scanner", "A scanner types into the tablet"),
                ],
                default="ranks",
                max_length=10,
                verbose_name="where the cards come from",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="code",
            field=models.CharField(
                help_text="Permanent, such as BJ1. It begins the id of every round.",
                max_length=12,
                primary_key=True,
                serialize=False,
                validators=[
                    django.core.validators.RegexValidator(
                        "^[A-Z0-9][A-Z0-9-]{0,11}\\Z", "Use letters, digits and hyphens."
                    )
                ],
                verbose_name="Code",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="code_map",
            field=models.ForeignKey(
                blank=True,
                help_text="For a reader that sends codes.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="tables.codemap",
                verbose_name="code map",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="highest_max_bet",
            field=models.BigIntegerField(
                blank=True,
                help_text="How far a supervisor may raise it. If this is empty, to the maximum "
                "that a manager set.",
                null=True,
                verbose_name="highest maximum",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="lowest_min_bet",
            field=models.BigIntegerField(
                blank=True,
                help_text="How far a supervisor may lower it. If this is empty, to the minimum "
                "that a manager set.",
                null=True,
                verbose_name="lowest minimum",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="rules",
            field=models.ForeignKey(
                help_text="A change takes effect at the next shoe.",
                on_delete=django.db.models.deletion.PROTECT,
                to="tables.ruleset",
                verbose_name="Rules",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="seats",
            field=models.PositiveSmallIntegerField(
                default=7,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(7),
                ],
                verbose_name="seats",
            ),
        ),
        # A table that exists goes on accepting what it did, until its manager says otherwise.
        migrations.RunSQL("UPDATE tables_table SET shift_takes_up_rules = false"),
        # An empty range used to be filled in with the limits. Where the two are still the same, it
        # is empty again, and so follows the manager's limits from now on.
        migrations.RunSQL(
            """
            UPDATE tables_table SET
                managers_min_bet = min_bet, lowest_min_bet = nullif(lowest_min_bet, min_bet),
                managers_max_bet = max_bet, highest_max_bet = nullif(highest_max_bet, max_bet)
            """
        ),
    ]
