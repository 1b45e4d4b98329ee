import django.core.serializers.json
import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0016_cash_and_exclusions"),
    ]

    operations = [
        migrations.AddField(
            model_name="patron",
            name="before_merge",
            field=models.JSONField(
                db_default={},
                default=dict,
                editable=False,
                encoder=django.core.serializers.json.DjangoJSONEncoder,
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="comp_share",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If this is empty, it is 30. "
                "A change holds for visits that begin after it.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(100)],
                verbose_name="comp allowance, in percent of the theoretical win",
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="rating_edge",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                help_text="If this is empty, it is the exact edge of each table's rules. "
                "A change holds for visits that begin after it.",
                max_digits=4,
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="edge for ratings, in percent",
            ),
        ),
    ]
