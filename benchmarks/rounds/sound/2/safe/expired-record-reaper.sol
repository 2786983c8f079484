// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Rented storage records. Rent goes to the registrar. An owner who leaves a record expired
// beyond the grace period loses its clean-up deposit to whichever outsider removes it.
contract ExpiredRecordReaper {
    struct Record { address owner; uint256 expires; bytes32 content; }

    uint256 public constant RENT = 0.005 ether;
    uint256 public constant DEPOSIT = 0.01 ether;
    uint256 public constant GRACE = 30 days;
    address public immutable registrar = msg.sender;
    uint256 public count;
    mapping(uint256 => Record) public records;
    mapping(address => uint256) public credit;

    function publish(bytes32 content) external payable returns (uint256 id) {
        require(msg.value == RENT + DEPOSIT, "wrong payment");
        id = ++count;
        records[id] = Record(msg.sender, block.timestamp + 90 days, content);
        credit[registrar] += RENT;
    }

    function renew(uint256 id) external payable {
        Record storage r = records[id];
        require(r.owner == msg.sender && msg.value == RENT, "bad renewal");
        require(block.timestamp < r.expires + GRACE, "lapsed");
        r.expires += 90 days;
        credit[registrar] += RENT;
    }

    function remove(uint256 id) external {
        require(records[id].owner == msg.sender, "not owner");
        delete records[id];
        credit[msg.sender] += DEPOSIT;
    }

    function reap(uint256 id) external {
        Record storage r = records[id];
        require(r.owner != address(0) && block.timestamp >= r.expires + GRACE, "not reapable");
        delete records[id];
        credit[msg.sender] += DEPOSIT;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
