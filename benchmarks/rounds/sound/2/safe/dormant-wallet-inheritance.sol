// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Dead man's switch. An owner who is silent for a year loses the balance on purpose:
// 99.5% to the named heir and 0.5% to the outsider who executes the will.
contract DormantWalletInheritance {
    struct Estate { address heir; uint256 balance; uint256 seenAt; }

    uint256 public constant SILENCE = 365 days;
    mapping(address => Estate) public estates;
    mapping(address => uint256) public credit;

    event Executed(address indexed owner, address indexed heir, uint256 amount);

    function nameHeir(address heir) external {
        require(heir != address(0) && heir != msg.sender, "bad heir");
        estates[msg.sender].heir = heir;
        estates[msg.sender].seenAt = block.timestamp;
    }

    function deposit() external payable {
        Estate storage e = estates[msg.sender];
        require(e.heir != address(0), "name an heir first");
        e.balance += msg.value;
        e.seenAt = block.timestamp;
    }

    function stillHere() external {
        estates[msg.sender].seenAt = block.timestamp;
    }

    function takeOut(uint256 amount) external {
        Estate storage e = estates[msg.sender];
        require(amount <= e.balance, "too much");
        e.balance -= amount;
        e.seenAt = block.timestamp;
        credit[msg.sender] += amount;
    }

    function execute(address owner) external {
        Estate memory e = estates[owner];
        require(e.balance > 0 && block.timestamp >= e.seenAt + SILENCE, "not dormant");
        delete estates[owner];
        uint256 fee = e.balance / 200;
        credit[msg.sender] += fee;
        credit[e.heir] += e.balance - fee;
        emit Executed(owner, e.heir, e.balance - fee);
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
