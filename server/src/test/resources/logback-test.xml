<!-- Nothing is printed. A test that reads the log opens a LogTap. -->
<configuration>
  <root level="OFF"/>
</configuration>
