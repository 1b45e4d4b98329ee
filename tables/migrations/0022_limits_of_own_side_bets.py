from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_wages"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="side_bet_max",
            field=models.BigIntegerField(
                blank=True,
                help_text=(
                    "If this is empty, each is held to a stake on which its best line wins no "
                    "more than ten times the table's maximum."
                ),
                null=True,
                verbose_name="most on a side bet of the house's own",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="side_bet_min",
            field=models.BigIntegerField(
                blank=True, null=True, verbose_name="least on a side bet of the house's own"
            ),
        ),
    ]
