"""The inbox, its thresholds and messages, and the search tables of the pit."""

import datetime

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0017_revenue_rent_and_tax_by_venue"),
        ("tables", "0020_revenue_rent_and_tax_by_venue"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "site",
                    models.CharField(
                        help_text="The address at which their phone or computer opens Pitbook.",
                        max_length=200,
                        verbose_name="links begin with",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="Active")),
                ("address", models.TextField(editable=False)),
                ("service", models.TextField(editable=False, verbose_name="service")),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("failing_since", models.DateTimeField(editable=False, null=True)),
                (
                    "rests_until",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "digested",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "verbose_name": "message channel",
                "verbose_name_plural": "message channels",
                "ordering": ["staff", "id"],
            },
        ),
        migrations.CreateModel(
            name="DealerCall",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("shift", models.BigIntegerField(null=True)),
                ("about", models.TextField()),
                ("time", models.DateTimeField(db_index=True)),
                ("tapped", models.DateTimeField(null=True)),
                ("is_waiting", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="InboxItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("key", models.TextField()),
                ("table", models.TextField(default="")),
                ("shift", models.BigIntegerField(null=True)),
                ("amount", models.BigIntegerField(null=True)),
                ("facts", models.JSONField(default=dict)),
                (
                    "venues",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), default=list, size=None
                    ),
                ),
                ("since", models.DateTimeField()),
                ("opened", models.DateTimeField()),
                ("closed", models.DateTimeField(db_index=True, null=True)),
                ("acknowledged", models.DateTimeField(null=True)),
                ("escalated", models.DateTimeField(null=True)),
                ("mailed", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="InboxThresholds",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table_loss",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text=(
                            "If this is empty, it is 3 maximum bets or 100 minimum bets, "
                            "if that is more."
                        ),
                        null=True,
                        verbose_name="a table's loss in a shift",
                    ),
                ),
                (
                    "patron_win",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text=(
                            "If this is empty, it is 2 maximum bets or 50 minimum bets, "
                            "if that is more."
                        ),
                        null=True,
                        verbose_name="a patron's win in a visit",
                    ),
                ),
                (
                    "low_tray",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text=(
                            "If this is empty, it is a maximum bet for each seat or half "
                            "the opener, if that is less."
                        ),
                        null=True,
                        verbose_name="a tray is low under",
                    ),
                ),
                (
                    "silent_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="If this is empty, it is 10.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes until a table is silent",
                    ),
                ),
                (
                    "escalation_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="If this is empty, it is 5.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes until an urgent item goes to the next person",
                    ),
                ),
            ],
            options={
                "verbose_name": "inbox thresholds",
                "verbose_name_plural": "inbox thresholds",
                "ordering": ["venue"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("covers_from", models.DateTimeField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("sent", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="MessageChoices",
            fields=[
                (
                    "staff",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("kinds", models.JSONField(default=dict)),
                ("digest_at", models.TimeField(default=datetime.time(8, 0))),
            ],
        ),
        migrations.CreateModel(
            name="Tray",
            fields=[
                ("shift", models.BigIntegerField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("opener", models.BigIntegerField(null=True)),
                ("moved", models.BigIntegerField()),
                ("adjustments", models.BigIntegerField()),
                ("fills", models.BigIntegerField()),
                ("buy_ins", models.BigIntegerField()),
            ],
        ),
        migrations.RemoveField(
            model_name="job",
            name="told",
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_final", False)), fields=["shift"], name="result_open"
            ),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(
                condition=models.Q(("closed", None)), fields=["table"], name="shift_open"
            ),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(
                condition=models.Q(("unreviewed__gt", 0)), fields=["id"], name="shift_review"
            ),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(
                condition=models.Q(("has_drop", False)), fields=["id"], name="shift_no_drop"
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="staff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="channels",
                to=settings.AUTH_USER_MODEL,
                verbose_name="member of staff",
            ),
        ),
        migrations.AddIndex(
            model_name="dealercall",
            index=models.Index(
                condition=models.Q(("is_waiting", True)), fields=["table"], name="call_waiting"
            ),
        ),
        migrations.AddField(
            model_name="inboxitem",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="inboxitem",
            name="patron",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.patron",
            ),
        ),
        migrations.AddField(
            model_name="inboxthresholds",
            name="venue",
            field=models.ForeignKey(
                blank=True,
                help_text="If this is empty, they hold wherever a venue has none of its own.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="tables.venue",
                verbose_name="venue",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="channel",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="audit.channel",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="item",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="audit.inboxitem",
            ),
        ),
        migrations.AddIndex(
            model_name="inboxitem",
            index=models.Index(
                condition=models.Q(("closed", None)), fields=["kind"], name="item_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="inboxitem",
            constraint=models.UniqueConstraint(fields=("kind", "key"), name="one_item_a_cause"),
        ),
        migrations.AddConstraint(
            model_name="inboxthresholds",
            constraint=models.UniqueConstraint(
                fields=("venue",),
                name="one_set_of_thresholds",
                nulls_distinct=False,
                violation_error_message="Those thresholds are there already. Change them.",
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("sent", None)), fields=["channel"], name="message_waiting"
            ),
        ),
    ]
