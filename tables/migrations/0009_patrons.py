import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0008_house_edges"),
    ]

    operations = [
        migrations.AddField(
            model_name="policy",
            name="case_above",
            field=models.PositiveBigIntegerField(
                blank=True, null=True, verbose_name="open a cash case above"
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="cash_rules",
            field=models.CharField(
                blank=True,
                choices=[
                    ("us", "United States: identify from 3,000, and a case above 10,000"),
                    ("eu", "European Union: identify, and a case, from 2,000"),
                ],
                db_default="",
                default="",
                help_text="In the house's currency. Either amount below replaces its figure.",
                max_length=2,
                verbose_name="cash thresholds",
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="comp_share",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If this is empty, it is 30.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(100)],
                verbose_name="comp allowance, in percent of the theoretical win",
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="identify_from",
            field=models.PositiveBigIntegerField(
                blank=True, null=True, verbose_name="identify a person from"
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="no_credit",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="the house gives no credit"
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="rating_edge",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                help_text="If this is empty, it is the exact edge of each table's rules.",
                max_digits=4,
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="edge for ratings, in percent",
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="retention_years",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If this is empty, it is 5.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(100)],
                verbose_name="years before a person may be erased",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="check_markers",
            field=models.BooleanField(
                db_default=False,
                default=True,
                help_text="If not, one without them goes through, and goes up for review.",
                verbose_name="a marker needs a number, a patron and a supervisor",
            ),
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
                        ("compliance", "Compliance officer"),
                    ],
                    max_length=12,
                ),
                default=list,
                size=None,
                verbose_name="Roles",
            ),
        ),
        migrations.CreateModel(
            name="Patron",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "card",
                    models.CharField(
                        blank=True,
                        help_text="Leave it empty for a guest, who is given a number.",
                        max_length=40,
                        unique=True,
                        verbose_name="card number",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100, verbose_name="Name")),
                (
                    "description",
                    models.CharField(blank=True, max_length=200, verbose_name="description"),
                ),
                (
                    "document",
                    models.CharField(
                        blank=True,
                        help_text="With a name and a document, a patron counts as identified.",
                        max_length=100,
                        verbose_name="identity document",
                    ),
                ),
                (
                    "minutes_limit",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="longest visit, in minutes"
                    ),
                ),
                (
                    "loss_limit",
                    models.PositiveBigIntegerField(
                        blank=True, null=True, verbose_name="largest loss in a visit"
                    ),
                ),
                (
                    "credit_limit",
                    models.PositiveBigIntegerField(
                        blank=True, null=True, verbose_name="credit limit"
                    ),
                ),
                (
                    "exclusion",
                    models.CharField(
                        blank=True,
                        choices=[("barred", "Barred"), ("self-excluded", "Self-excluded")],
                        max_length=20,
                        verbose_name="exclusion",
                    ),
                ),
                (
                    "excluded_from",
                    models.DateField(
                        blank=True, null=True, verbose_name="first day of the exclusion"
                    ),
                ),
                (
                    "excluded_until",
                    models.DateField(
                        blank=True, null=True, verbose_name="last day of the exclusion"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged",
                        to="tables.patron",
                    ),
                ),
            ],
            options={
                "verbose_name": "patron",
                "verbose_name_plural": "patrons",
                "ordering": ["card"],
            },
        ),
    ]
