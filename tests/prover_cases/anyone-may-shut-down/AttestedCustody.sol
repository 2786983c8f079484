// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Deposits under a custodian who attests monthly. If she stops, anyone ends the service and earns her bond.
contract AttestedCustody {
    address public immutable custodian = msg.sender;
    uint256 public bond;
    uint256 public attestedAt = block.timestamp;
    bytes32 public latestReport;
    bool public shutDown;
    mapping(address => uint256) public deposits;

    event ShutDown(address indexed by);

    constructor() payable { bond = msg.value; }

    function deposit() external payable {
        require(!shutDown, "shut down");
        deposits[msg.sender] += msg.value;
    }

    function attest(bytes32 report) external {
        require(msg.sender == custodian && !shutDown, "cannot attest");
        (latestReport, attestedAt) = (report, block.timestamp);
    }

    /// The custodian may wind up at any time; anybody may after 45 silent days. Withdrawals never stop.
    function emergencyShutdown() external {
        require(!shutDown && (msg.sender == custodian || block.timestamp > attestedAt + 45 days), "in good standing");
        shutDown = true;
        deposits[msg.sender] += bond;
        bond = 0;
        emit ShutDown(msg.sender);
    }

    function withdraw() external {
        uint256 amount = deposits[msg.sender];
        require(amount > 0, "nothing due");
        deposits[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "payment failed");
    }
}
