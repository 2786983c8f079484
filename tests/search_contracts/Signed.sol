// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract Tabs {
    struct Tab { address payer; address payee; address signer; uint256 left; }

    Tab[] public tabs;

    function open(address payee, address signer) external payable returns (uint256 id) {
        require(payee != address(0) && msg.value > 0, "empty");
        id = tabs.length;
        tabs.push(Tab(msg.sender, payee, signer, msg.value));
    }

    function charge(uint256 id, uint8 v, bytes32 r, bytes32 s) external {
        Tab memory tab = tabs[id];
        require(accepts(ecrecover(keccak256(abi.encode(address(this), id)), v, r, s), tab.signer), "unsigned");
        delete tabs[id];
        payable(tab.payee).transfer(tab.left);
    }

    function close(uint256 id) external {
        Tab memory tab = tabs[id];
        require(msg.sender == tab.payer, "not the payer");
        delete tabs[id];
        payable(tab.payer).transfer(tab.left);
    }

    function accepts(address recovered, address signer) internal pure virtual returns (bool);
}

contract NobodySigns is Tabs {
    function accepts(address recovered, address signer) internal pure override returns (bool) {
        return recovered == signer;
    }
}

contract SomebodySigns is Tabs {
    function accepts(address recovered, address signer) internal pure override returns (bool) {
        return recovered == signer && signer != address(0);
    }
}

contract NoneNeedSign is Tabs {
    function accepts(address recovered, address signer) internal pure override returns (bool) {
        return signer == address(0) || recovered == signer;
    }
}

/// It obeys itself, and makes any call for anybody.
contract Obedient {
    address public owner = msg.sender;

    function setOwner(address next) external {
        require(msg.sender == owner || msg.sender == address(this), "not the owner");
        owner = next;
    }

    function relay(address target, bytes calldata data) external {
        (bool ok,) = target.call(data);
        require(ok, "failed");
    }
}

contract Guardians {
    mapping(address => bool) public isGuardian;
    mapping(bytes32 => mapping(address => bool)) private agreed;
    mapping(bytes32 => uint256) private votes;
    uint256 public round;
    address public heir;

    constructor(address[] memory guardians) {
        for (uint256 i; i < guardians.length; i++) isGuardian[guardians[i]] = true;
    }

    function agree(address candidate) external {
        bytes32 key = keccak256(abi.encode(round, candidate));
        require(isGuardian[msg.sender] && !agreed[key][msg.sender], "no say");
        agreed[key][msg.sender] = true;
        if (++votes[key] == 2) votes[key] = 100;
    }

    function forget() external {
        round++;
    }

    function crown(address candidate) external {
        require(votes[keccak256(abi.encode(round, candidate))] >= 100, "no quorum");
        heir = candidate;
    }
}

contract Seasons {
    mapping(address => uint256) private paid;
    mapping(address => uint256) private until;

    function lock() external payable {
        paid[msg.sender] += msg.value;
        until[msg.sender] = block.timestamp / 1 weeks + 100;
    }

    function leave() external {
        uint256 amount = paid[msg.sender];
        require(amount > 0, "nothing");
        require(block.timestamp / 1 weeks >= until[msg.sender], "locked");
        paid[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

/// It keeps only a hash of each deposit's record, and logs the record.
abstract contract Slips {
    struct Slip { uint256 number; address payer; address payee; uint256 amount; uint256 madeAt; }

    uint256 private count;
    mapping(bytes32 => bool) private isOpen;

    event Made(Slip slip);

    function make(address payee) external payable {
        require(msg.value > 0 && payee != address(0), "empty");
        Slip memory slip = Slip(++count, msg.sender, payee, msg.value, block.timestamp);
        isOpen[keyOf(slip)] = true;
        emit Made(slip);
    }

    function pay(Slip calldata slip) external {
        require(isOpen[keyOf(slip)], "unknown");
        isOpen[keyOf(slip)] = false;
        payable(slip.payee).transfer(slip.amount);
    }

    function keyOf(Slip memory slip) internal pure virtual returns (bytes32);
}

contract LooseSlips is Slips {
    function keyOf(Slip memory slip) internal pure override returns (bytes32) {
        return keccak256(abi.encode(slip.number, slip.payer, slip.amount, slip.madeAt));
    }
}

contract WholeSlips is Slips {
    function keyOf(Slip memory slip) internal pure override returns (bytes32) {
        return keccak256(abi.encode(slip));
    }
}
