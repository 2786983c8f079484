// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

// Each abstract contract has a faulty and a sound form.

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface Issued {
    function mint(address to, uint256 amount) external;
    function transfer(address to, uint256 amount) external returns (bool);
}

interface Collection {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

abstract contract Credits {
    mapping(address => uint256) public credit;

    function collect() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "unpaid");
    }
}

abstract contract Gavel is Credits {
    uint256 public constant INSTANT = 50 ether;
    Collection immutable collection;
    address seller;
    address leader;
    uint256 item;
    uint256 best;
    uint256 end;

    constructor(Collection collection_) {
        collection = collection_;
    }

    function displaced() internal virtual;

    function offer(uint256 tokenId) external {
        require(seller == address(0), "running");
        (seller, item, end) = (msg.sender, tokenId, block.timestamp + 3 days);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid() external payable {
        require(block.timestamp < end && msg.value > best && msg.value < INSTANT, "no bid");
        credit[leader] += best;
        (leader, best) = (msg.sender, msg.value);
    }

    function take() external payable {
        require(block.timestamp < end && msg.value == INSTANT, "no sale");
        displaced();
        close(msg.sender, msg.value);
    }

    function settle() external {
        require(seller != address(0) && block.timestamp >= end, "running");
        close(leader == address(0) ? seller : leader, best);
    }

    function close(address buyer, uint256 price) private {
        credit[seller] += price;
        (seller, leader, best, end) = (address(0), address(0), 0, 0);
        collection.transferFrom(address(this), buyer, item);
    }
}

contract LeakyGavel is Gavel {
    constructor(Collection collection_) Gavel(collection_) {}

    function displaced() internal override {}
}

contract SoundGavel is Gavel {
    constructor(Collection collection_) Gavel(collection_) {}

    function displaced() internal override {
        credit[leader] += best;
    }
}

abstract contract Parcels {
    struct Parcel {
        address token;
        uint256 amount;
    }

    address immutable accepted;
    Parcel[] parcels;
    mapping(uint256 => address) senderOf;
    mapping(address => mapping(address => uint256)) returned;

    constructor(Token token) {
        accepted = address(token);
    }

    function summed(uint256 before, uint256 more) internal pure virtual returns (uint256);

    function post(Parcel[] calldata given) external payable returns (uint256[] memory ids) {
        ids = new uint256[](given.length);
        uint256 due;
        for (uint256 i; i < given.length; i++) {
            senderOf[ids[i] = parcels.length] = msg.sender;
            parcels.push(given[i]);
            if (given[i].token == address(0)) {
                due = summed(due, given[i].amount);
            } else {
                require(given[i].token == accepted, "not accepted");
                require(Token(accepted).transferFrom(msg.sender, address(this), given[i].amount));
            }
        }
        require(msg.value == due, "wrong value");
    }

    function recall(uint256 id) external {
        require(senderOf[id] == msg.sender, "not yours");
        delete senderOf[id];
        returned[msg.sender][parcels[id].token] += parcels[id].amount;
    }

    function collect(address token) external {
        uint256 amount = returned[msg.sender][token];
        returned[msg.sender][token] = 0;
        bool ok;
        if (token == address(0)) (ok,) = msg.sender.call{value: amount}("");
        else ok = Token(token).transfer(msg.sender, amount);
        require(ok, "unpaid");
    }
}

contract LeakyParcels is Parcels {
    constructor(Token token) Parcels(token) {}

    function summed(uint256, uint256 more) internal pure override returns (uint256) {
        return more;
    }
}

contract SoundParcels is Parcels {
    constructor(Token token) Parcels(token) {}

    function summed(uint256 before, uint256 more) internal pure override returns (uint256) {
        return before + more;
    }
}

abstract contract Counter {
    Token immutable goods;
    Token immutable cash;
    address immutable owner = msg.sender;
    mapping(bytes32 => bool) used;

    constructor(Token goods_, Token cash_) {
        (goods, cash) = (goods_, cash_);
    }

    function signedOf(address receiver) internal pure virtual returns (address);

    function fill(address maker, address receiver, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(address(this), maker, signedOf(receiver), amount));
        require(!used[digest] && maker != address(0) && ecrecover(digest, v, r, s) == maker, "not signed");
        used[digest] = true;
        require(cash.transferFrom(msg.sender, receiver, amount));
        require(cash.transferFrom(msg.sender, owner, amount / 100));
        require(goods.transferFrom(maker, msg.sender, amount));
    }
}

contract LeakyCounter is Counter {
    constructor(Token goods_, Token cash_) Counter(goods_, cash_) {}

    function signedOf(address) internal pure override returns (address) {
        return address(0);
    }
}

contract SoundCounter is Counter {
    constructor(Token goods_, Token cash_) Counter(goods_, cash_) {}

    function signedOf(address receiver) internal pure override returns (address) {
        return receiver;
    }
}

/// Anybody may add to a safe, and only its owner may borrow against it.
contract Safes {
    Token immutable pledge;
    Issued immutable dollar;
    address[] ownerOf;
    mapping(uint256 => uint256) room;

    constructor(Token pledge_, Issued dollar_) {
        (pledge, dollar) = (pledge_, dollar_);
    }

    function open() external returns (uint256) {
        ownerOf.push(msg.sender);
        return ownerOf.length - 1;
    }

    function add(uint256 id, uint256 amount) external {
        require(id < ownerOf.length && pledge.transferFrom(msg.sender, address(this), amount));
        room[id] += amount;
    }

    function draw(uint256 id, uint256 amount) external {
        require(ownerOf[id] == msg.sender, "not yours");
        room[id] -= 2 * amount;
        dollar.mint(msg.sender, amount);
    }
}
