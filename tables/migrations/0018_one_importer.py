import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0017_undoing_merges"),
    ]

    operations = [
        migrations.AddField(
            model_name="codemap",
            name="unique_codes",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="As with RFID tags. A code is then dealt only once between two shuffles.",
                verbose_name="each physical card has its own code",
            ),
        ),
        migrations.AddField(
            model_name="stafftoken",
            name="only_imports",
            field=models.CharField(
                blank=True,
                choices=[
                    ("patrons", "Import patrons"),
                    ("staff", "Import staff"),
                    ("drops", "Import the drop"),
                    ("codes", "Import a code map"),
                ],
                db_default="",
                help_text="For another system, which then sends those files in this "
                "person's name and can do nothing else. "
                "Leave it empty for all that this person may do.",
                max_length=20,
                verbose_name="it may only",
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="number",
            field=models.CharField(
                blank=True,
                help_text="Its digits are typed at the table, with the PIN.",
                max_length=12,
                null=True,
                unique=True,
                validators=[
                    django.core.validators.RegexValidator(
                        "^(?=.*[0-9])[A-Za-z0-9_-]{1,12}$",
                        "Use digits, and perhaps letters and hyphens, as in E2010.",
                    )
                ],
                verbose_name="staff number",
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(
                models.Func(
                    "number",
                    models.Value("[^0-9]"),
                    models.Value(""),
                    models.Value("g"),
                    function="regexp_replace",
                ),
                name="staff_number_digits",
                violation_error_message="Another staff number has the same digits.",
            ),
        ),
    ]
