from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0020_revenue_rent_and_tax_by_venue"),
    ]

    operations = [
        migrations.AddField(
            model_name="policy",
            name="wage",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text=(
                    "With breaks, supervision and the employer's costs. Yield and advice use it."
                ),
                null=True,
                verbose_name="wages for an open table, an hour",
            ),
        ),
    ]
