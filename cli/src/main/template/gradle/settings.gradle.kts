rootProject.name = "__name__"
