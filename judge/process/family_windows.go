package process

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a program and its children, in a job of their own.
type family struct {
	job   windows.Handle
	usage windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION // here, since a stack may move during the call that fills it
}

func (f *family) end() { _ = windows.TerminateJobObject(f.job, 1) }

// release closes the job, which ends it too.
func (f *family) release() { _ = windows.CloseHandle(f.job) }

// peak returns the most that any one of the family has committed, or 0 if the system does not say.
func (f *family) peak() int64 {
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&f.usage)), uint32(unsafe.Sizeof(f.usage)), nil)
	return int64(f.usage.PeakProcessMemoryUsed)
}

func (f *family) finalPeak(*os.ProcessState) int64 { return f.peak() }

// startFamily holds the program until it has joined the job, so none of its children can start outside.
func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job: job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION // a crash opens no dialog
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
		err = cmd.Start()
	}
	if err != nil {
		f.release()
		return nil, err
	}
	if err := join(job, uint32(cmd.Process.Pid)); err != nil {
		f.release()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return f, nil
}

// join puts a held process into the job and lets it run.
func join(job windows.Handle, pid uint32) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, pid)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	// os/exec does not keep the handle of the first thread.
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(threads)
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(threads, &entry); err == nil; err = windows.Thread32Next(threads, &entry) {
		if entry.OwnerProcessID == pid {
			return resume(entry.ThreadID)
		}
	}
	return errors.Join(errors.New("the program has no thread to start"), err)
}

func resume(id uint32) error {
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, id)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(thread)
	_, err = windows.ResumeThread(thread)
	return err
}
