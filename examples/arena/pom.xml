<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tickwire</groupId>
    <artifactId>tickwire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>tickwire-arena</artifactId>
  <description>A space shooter built on Tickwire's public API</description>

  <dependencies>
    <dependency>
      <groupId>dev.tickwire</groupId>
      <artifactId>tickwire-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tickwire</groupId>
      <artifactId>tickwire-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The build runs this to write the page's types. The scope keeps it out of the game. -->
    <dependency>
      <groupId>dev.tickwire</groupId>
      <artifactId>tickwire-cli</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>page</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>npm</executable>
              <workingDirectory>${tickwire.root}</workingDirectory>
              <commandlineArgs>run --silent build:arena</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>page-types</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.tickwire.cli.Tickwire</mainClass>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>generate</argument>
                <argument>dev.tickwire.examples.arena.Arena</argument>
                <argument>--out</argument>
                <argument>${project.build.directory}/client</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>page-catalog-types</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.tickwire.cli.Tickwire</mainClass>
              <classpathScope>test</classpathScope>
              <commandlineArgs>generate dev.tickwire.examples.arena.Arena --wire catalog --out "${project.build.directory}/client"</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>check-page</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>npm</executable>
                  <workingDirectory>${tickwire.root}</workingDirectory>
                  <commandlineArgs>run --silent types:arena</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
