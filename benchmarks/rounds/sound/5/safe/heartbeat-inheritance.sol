// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// An estate passes to its heirs, in equal parts, once its owner has been silent for the
/// chosen time and has not answered a 30-day notice.
contract HeartbeatInheritance {
    struct Estate { uint256 balance; uint256 silence; uint256 lastSeen; uint256 noticeEnd; address[] heirs; }

    mapping(address => Estate) public estates;
    mapping(address => uint256) public credit;

    event Notice(address indexed owner, uint256 endsAt);

    function setWill(address[] calldata heirs, uint256 silence) external {
        require(heirs.length > 0 && heirs.length <= 10, "heirs");
        require(silence >= 90 days && silence <= 3650 days, "silence");
        for (uint256 i; i < heirs.length; i++) require(heirs[i] != address(0), "zero heir");
        estates[msg.sender].heirs = heirs;
        estates[msg.sender].silence = silence;
        heartbeat();
    }

    function heartbeat() public {
        estates[msg.sender].lastSeen = block.timestamp;
        estates[msg.sender].noticeEnd = 0;
    }

    function deposit() external payable {
        estates[msg.sender].balance += msg.value;
        heartbeat();
    }

    function takeOut(uint256 amount) external {
        estates[msg.sender].balance -= amount;
        credit[msg.sender] += amount;
        heartbeat();
    }

    function giveNotice(address owner, uint256 heirIndex) external {
        Estate storage e = estates[owner];
        require(e.heirs[heirIndex] == msg.sender && e.noticeEnd == 0, "denied");
        require(block.timestamp >= e.lastSeen + e.silence, "owner active");
        e.noticeEnd = block.timestamp + 30 days;
        emit Notice(owner, e.noticeEnd);
    }

    function distribute(address owner) external {
        Estate storage e = estates[owner];
        require(e.noticeEnd != 0 && block.timestamp >= e.noticeEnd, "not due");
        uint256 n = e.heirs.length;
        for (uint256 i; i < n; i++) credit[e.heirs[i]] += e.balance / n;
        credit[e.heirs[0]] += e.balance % n;
        delete estates[owner];
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
