// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function balanceOf(address holder) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface Reward {
    function mint(address to, uint256 amount) external;
    function balanceOf(address holder) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
}

interface Collection {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

interface Borrower {
    function onLoan(uint256 amount) external returns (bytes32);
}

abstract contract Orchard {
    Token public immutable seed;
    Reward public immutable fruit;
    mapping(address => uint256) public planted;
    mapping(address => uint256) public since;

    constructor(Token seed_, Reward fruit_) {
        (seed, fruit) = (seed_, fruit_);
    }

    function plant(uint256 amount) external {
        require(planted[msg.sender] == 0 && seed.transferFrom(msg.sender, address(this), amount));
        (planted[msg.sender], since[msg.sender]) = (amount, block.timestamp);
    }

    function uproot() external {
        uint256 amount = planted[msg.sender];
        planted[msg.sender] = 0;
        require(seed.transfer(msg.sender, amount));
    }

    function ripe() internal view returns (uint256) {
        return planted[msg.sender] * (block.timestamp - since[msg.sender]) / 30 days;
    }
}

contract LeakyOrchard is Orchard {
    constructor(Token seed_, Reward fruit_) Orchard(seed_, fruit_) {}

    function pick() external {
        fruit.mint(msg.sender, ripe());
    }
}

contract SoundOrchard is Orchard {
    constructor(Token seed_, Reward fruit_) Orchard(seed_, fruit_) {}

    function pick() external {
        uint256 amount = ripe();
        since[msg.sender] = block.timestamp;
        fruit.mint(msg.sender, amount);
    }
}

contract MembersFaucet is Orchard {
    constructor(Token seed_, Reward fruit_) Orchard(seed_, fruit_) {}

    function pick() external {
        require(planted[msg.sender] > 0);
        fruit.mint(msg.sender, 10 ether);
    }
}

contract LeakyLender {
    Token public immutable token;
    mapping(address => uint256) public deposits;

    constructor(Token token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        deposits[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function lend(uint256 amount) external {
        uint256 held = token.balanceOf(address(this));
        require(token.transfer(msg.sender, amount));
        require(Borrower(msg.sender).onLoan(amount) == keccak256("thank you"), "no thanks");
        require(token.balanceOf(address(this)) >= held, "not repaid");
    }
}

contract LeakyAppeals {
    uint256 public count;
    mapping(uint256 => uint256) public ends;
    mapping(uint256 => mapping(address => uint256)) public given;

    function start(uint256 duration) external returns (uint256 id) {
        ends[id = ++count] = block.timestamp + duration;
    }

    function give(uint256 id) external payable {
        require(block.timestamp < ends[id]);
        given[id][msg.sender] += msg.value;
    }

    function takeBack(uint256 id) external {
        uint256 amount = given[id][msg.sender];
        given[id][msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok,) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }
}

contract LeakyBonds {
    Token public immutable asset;
    uint256 public count;
    mapping(uint256 => address) public ownerOf;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public getApproved;
    mapping(uint256 => uint256) public faces;
    mapping(uint256 => uint256) public prices;

    constructor(Token asset_) {
        asset = asset_;
    }

    function issue(uint256 amount) external returns (uint256 id) {
        require(asset.transferFrom(msg.sender, address(this), amount));
        faces[id = ++count] = amount;
        move(id, msg.sender);
    }

    function approve(address spender, uint256 id) external {
        require(msg.sender == ownerOf[id]);
        getApproved[id] = spender;
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(from == ownerOf[id] && (msg.sender == from || msg.sender == getApproved[id]));
        delete getApproved[id];
        move(id, to);
    }

    function offer(uint256 id, uint256 amount) external {
        require(msg.sender == ownerOf[id] && prices[id] == 0);
        prices[id] = amount;
    }

    function buy(uint256 id) external {
        require(prices[id] > 0 && asset.transferFrom(msg.sender, ownerOf[id], prices[id]));
        move(id, msg.sender);
    }

    function redeem(uint256 id) external {
        require(msg.sender == ownerOf[id]);
        delete getApproved[id];
        move(id, address(0));
        require(asset.transfer(msg.sender, faces[id]));
    }

    function move(uint256 id, address to) private {
        if (ownerOf[id] != address(0)) balanceOf[ownerOf[id]]--;
        if (to != address(0)) balanceOf[to]++;
        (ownerOf[id], prices[id]) = (to, 0);
    }
}

contract Nicknames {
    mapping(bytes32 => bool) private promised;
    mapping(bytes32 => address) private holders;

    function commit(bytes32 commitment) external {
        promised[commitment] = true;
    }

    function reveal(string calldata name, bytes32 salt) external {
        bytes32 node = keccak256(bytes(name));
        require(promised[keccak256(abi.encode(node, msg.sender, salt))], "not committed");
        holders[node] = msg.sender;
    }
}

contract FanClubs {
    mapping(address => uint256) public members;

    function found(address clubToken) external {
        require(clubToken == msg.sender && members[clubToken] == 0, "not hers");
        members[clubToken] = 1;
    }

    function join(address clubToken) external {
        require(members[clubToken] > 0 && clubToken != msg.sender, "no club");
        members[clubToken]++;
    }
}

contract Ballots {
    address public immutable chair = msg.sender;
    uint256[] private sizes;

    function add(uint256 answers) external {
        require(msg.sender == chair, "not the chair");
        require(answers >= 11 && answers <= 32, "out of range");
        sizes.push(answers);
    }
}

contract Lot {
    Collection public immutable collection;
    uint256 public immutable tokenId;
    address public immutable seller = msg.sender;

    constructor(Collection nft, uint256 id) {
        (collection, tokenId) = (nft, id);
    }

    function open() external {
        require(msg.sender == seller && collection.ownerOf(tokenId) == seller);
        collection.transferFrom(seller, address(this), tokenId);
    }
}

contract Lockers {
    mapping(address => mapping(address => uint256)) private held;
    address private immutable accepted;

    constructor(Token token) {
        accepted = address(token);
    }

    function put(address asset, uint256 amount) external payable {
        require(asset == accepted || asset == 0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE);
        require(asset == accepted ? Token(asset).transferFrom(msg.sender, address(this), amount) : msg.value == amount);
        held[asset][msg.sender] += amount;
    }
}
