import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_game_protection"),
    ]

    operations = [
        migrations.CreateModel(
            name="Venue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="Name")),
                ("address", models.CharField(blank=True, max_length=200, verbose_name="address")),
                (
                    "licence",
                    models.CharField(blank=True, max_length=60, verbose_name="licence number"),
                ),
                (
                    "licensed_from",
                    models.DateField(blank=True, null=True, verbose_name="licensed from"),
                ),
                (
                    "licensed_until",
                    models.DateField(
                        blank=True,
                        help_text="The last gaming day.",
                        null=True,
                        verbose_name="licensed until",
                    ),
                ),
                ("monday", models.CharField(blank=True, max_length=20, verbose_name="Monday")),
                ("tuesday", models.CharField(blank=True, max_length=20, verbose_name="Tuesday")),
                (
                    "wednesday",
                    models.CharField(blank=True, max_length=20, verbose_name="Wednesday"),
                ),
                ("thursday", models.CharField(blank=True, max_length=20, verbose_name="Thursday")),
                ("friday", models.CharField(blank=True, max_length=20, verbose_name="Friday")),
                ("saturday", models.CharField(blank=True, max_length=20, verbose_name="Saturday")),
                ("sunday", models.CharField(blank=True, max_length=20, verbose_name="Sunday")),
                (
                    "share",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        help_text="In percent.",
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="the host's share of the win",
                    ),
                ),
            ],
            options={
                "verbose_name": "venue",
                "verbose_name_plural": "venues",
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="staff",
            name="venues",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                blank=True,
                db_default=[],
                default=list,
                size=None,
                verbose_name="venues",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="cash_float",
            field=models.BigIntegerField(
                blank=True,
                help_text="The cash that its box starts with. It is taken off the cash counted.",
                null=True,
                verbose_name="cash float",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="cashes_chips",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="chips may be cashed at the table"
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="terminal",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The terminal's own total is asked for at the close.",
                verbose_name="it has a card terminal",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="venue",
            field=models.ForeignKey(
                blank=True,
                help_text="It is permanent once a shift has been opened there.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="tables.venue",
                verbose_name="venue",
            ),
        ),
        migrations.CreateModel(
            name="Cap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField(verbose_name="From")),
                (
                    "stake",
                    models.BigIntegerField(
                        blank=True,
                        help_text="Limits that are higher are lowered to it on that day.",
                        null=True,
                        verbose_name="largest stake",
                    ),
                ),
                (
                    "win",
                    models.BigIntegerField(
                        blank=True,
                        help_text="You are warned of limits and rules that could pass it.",
                        null=True,
                        verbose_name="largest win on one hand",
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        blank=True,
                        help_text="If this is empty, the cap holds at every venue.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.venue",
                        verbose_name="venue",
                    ),
                ),
            ],
            options={
                "verbose_name": "legal cap",
                "verbose_name_plural": "legal caps",
                "ordering": ["-since", "venue"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("venue", "since"),
                        name="one_cap_a_day",
                        nulls_distinct=False,
                        violation_error_message="There is a cap from that day already.",
                    )
                ],
            },
        ),
    ]
