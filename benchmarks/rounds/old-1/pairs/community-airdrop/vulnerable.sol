pragma solidity ^0.4.24;

interface ERC20 {
    function transfer(address to, uint256 value) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

contract CommunityAirdrop {
    ERC20 public token;
    address public sponsor;
    uint public closes;
    mapping (address => uint) public entitlement;

    event Dropped(address to, uint amount);

    modifier onlySponsor { require(msg.sender == sponsor); _; }

    function CommunityAirdrop(ERC20 _token) {
        token = _token;
        sponsor = msg.sender;
        closes = now + 8 weeks;
    }

    function enlist(address[] who, uint amount) onlySponsor {
        for (uint i = 0; i < who.length; i++) entitlement[who[i]] = amount;
    }

    function claim() {
        uint amount = entitlement[msg.sender];
        require(amount > 0 && now < closes);
        entitlement[msg.sender] = 0;
        _deliver(msg.sender, amount);
    }

    function finish() onlySponsor {
        require(now >= closes);
        _deliver(sponsor, token.balanceOf(this));
    }

    function _deliver(address to, uint amount) {
        require(token.transfer(to, amount));
        Dropped(to, amount);
    }
}
