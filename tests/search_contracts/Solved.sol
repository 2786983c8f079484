pragma solidity ^0.4.24;

contract Kept {
    address owner = msg.sender;

    function() public payable {}

    function empty() public {
        require(msg.sender == owner);
        msg.sender.transfer(address(this).balance);
    }
}

contract Maze is Kept {
    uint256 stage;

    function first(uint256 a, uint256 b) public {
        require(stage == 0 && a * 3 + 7 == 1234567 * 3 + 7 && b ^ 0xbeef == a);
        stage = 1;
    }

    function second(uint64 c) public {
        if (stage == 1 && c > 70000 && c < 70010) stage = 2;
    }

    function third(uint256 d) public {
        require(stage == 2 && d % 1009 == 77);
        selfdestruct(msg.sender);
    }
}

contract Combination is Kept {
    bytes32 secret = keccak256(abi.encodePacked(now, msg.sender));

    function open(bytes32 guess) public {
        require(guess == secret);
        msg.sender.transfer(address(this).balance);
    }
}

contract Foreseen is Kept {
    function guess(uint256 number) public {
        require(msg.sender == tx.origin);
        if (number == uint256(keccak256(abi.encodePacked(now, msg.sender))) % 1000003) {
            msg.sender.transfer(address(this).balance);
        }
    }
}

contract Shelves is Kept {
    uint256[] shelves;

    function clear() public {
        shelves.length--;
    }

    function put(uint256 at, uint256 item) public {
        shelves[at] = item;
    }
}

contract Guestbook is Kept {
    struct Entry {
        uint256 code;
    }

    function sign(uint256 code) public {
        Entry entry;
        entry.code = code / 3;
    }
}

contract Tickets {
    uint256 constant PRICE = 0.37 ether;
    mapping(address => uint256) public tickets;

    function buy(uint256 count) public payable {
        require(msg.value == count * PRICE);
        tickets[msg.sender] += count;
    }

    function refund(uint256 count) public {
        require(count <= tickets[msg.sender]);
        require(msg.sender.call.value(count * PRICE)());
        tickets[msg.sender] -= count;
    }
}

contract Hashed is Kept {
    bytes32 lock;

    constructor(bytes32 hashed) public {
        lock = hashed;
    }

    function open(bytes32 key) public {
        require(keccak256(abi.encodePacked(key)) == lock);
        msg.sender.transfer(address(this).balance);
    }
}

interface Appraiser {
    function stamp() external returns (uint256);
}

contract Pawn is Kept {
    function redeem(address appraiser) public {
        require(Appraiser(appraiser).stamp() == 0xfeedface + 1);
        msg.sender.transfer(address(this).balance);
    }
}

contract Crowded {
    mapping(address => uint256) public credit;

    function deposit() public payable {
        credit[msg.sender] += msg.value;
    }

    function a(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 1; }
    function b(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 2; }
    function c(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 3; }
    function d(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 4; }
    function e(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 5; }
    function f(uint256 w, uint256 x, uint256 y, uint256 z) public { require(w ^ x ^ y ^ z == now); credit[0] = 6; }

    function withdraw() public {
        msg.sender.transfer(credit[msg.sender]);
        credit[msg.sender] = 0;
    }
}

contract Renamed {
    address owner = msg.sender;
    mapping(address => uint256) public credit;

    function Original() public {
        owner = msg.sender;
    }

    function deposit() public payable {
        credit[msg.sender] += msg.value;
    }

    function sweep(uint256 amount) public {
        require(msg.sender == owner);
        owner.transfer(amount);
    }
}

contract Riddle is Kept {
    function say(string memory words) public {
        require(keccak256(bytes(words)) == 0x41a3e23ae767d22161edd75f570001163314bba77f5126b4a64a24f5ea176acc);
        msg.sender.transfer(address(this).balance);
    }
}
