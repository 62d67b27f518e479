plugins {
    application
}

repositories {
    exclusiveContent {
        forRepository { __repositories__ }
        filter { includeGroup("dev.tickwire") }
    }
    mavenCentral()
}

val generator = configurations.create("generator")

dependencies {
    implementation(platform("dev.tickwire:tickwire-bom:__version__"))
    implementation("dev.tickwire:tickwire-server")
    runtimeOnly("org.slf4j:slf4j-simple:2.0.20")

    testImplementation("dev.tickwire:tickwire-testkit")
    testImplementation("org.junit.jupiter:junit-jupiter:6.1.3")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")

    generator("dev.tickwire:tickwire-cli:__version__")
}

application {
    mainClass = "__package__.Main"
    applicationDefaultJvmArgs = listOf("--enable-native-access=ALL-UNNAMED")
}

tasks.withType<JavaCompile> {
    options.release = 17
    options.encoding = "UTF-8"
}

tasks.test {
    useJUnitPlatform()
}

val client = tasks.register<JavaExec>("client") {
    description = "Writes the page's client and its types."
    val folder = layout.buildDirectory.dir("client").get()
    classpath = sourceSets.main.get().runtimeClasspath + generator
    mainClass = "dev.tickwire.cli.Tickwire"
    args("generate", "__package__.__Class__", "--out=$folder")
    outputs.dir(folder)
}

for (name in listOf("run", "test", "jar")) {
    tasks.named(name) { dependsOn(client) }
}
