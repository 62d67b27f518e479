<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tickwire</groupId>
    <artifactId>tickwire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>tickwire-dice</artifactId>
  <description>Liar's Dice in React, built on Tickwire's public API</description>

  <dependencies>
    <dependency>
      <groupId>dev.tickwire</groupId>
      <artifactId>tickwire-core</artifactId>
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
    <!-- The build runs this to write the page's client. The scope keeps it out of the game. -->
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
            <id>client</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.tickwire.cli.Tickwire</mainClass>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>generate</argument>
                <argument>dev.tickwire.examples.dice.Table</argument>
                <argument>--out</argument>
                <argument>${project.build.directory}/client</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>catalog-client</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.tickwire.cli.Tickwire</mainClass>
              <classpathScope>test</classpathScope>
              <commandlineArgs>generate dev.tickwire.examples.dice.Table --wire catalog --out "${project.build.directory}/client"</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>page</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>npm</executable>
              <workingDirectory>${tickwire.root}</workingDirectory>
              <commandlineArgs>run --silent build:dice</commandlineArgs>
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
                  <commandlineArgs>run --silent types:dice</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
